package tui

// oneAtATime keeps a background reading from overlapping itself. One that is asked for meanwhile follows it.
type oneAtATime struct{ isRunning, isAskedAgain bool }

// start reports whether a reading may begin now.
func (o *oneAtATime) start() bool {
	o.isAskedAgain, o.isRunning = o.isRunning, true
	return !o.isAskedAgain
}

// finish reports whether another reading is due.
func (o *oneAtATime) finish() (again bool) {
	again, *o = o.isAskedAgain, oneAtATime{}
	return again
}
