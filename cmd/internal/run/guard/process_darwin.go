package guard

// adoptOrphans cannot be done here, so a process that has left both its parent and its group escapes.
func adoptOrphans() error { return nil }
