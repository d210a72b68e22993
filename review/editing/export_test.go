package editing

import "os"

// AsOffLinux has the mirror do without the system's word on who is writing a file.
func (m *Mirror) AsOffLinux() { m.isClosed = func(*os.File) (bool, error) { return false, nil } }
