package writers

// Words says how the writer will hear, or "" if there is nothing to hear.
// An interface adds its own way to start a writer that is not running, or to send on one that is rate-limited.
func (d Delivery) Words() string {
	switch writer := string(d.Writer); d.Status {
	case Woken:
		return writer + " was woken."
	case HearsNext:
		return writer + " is working, and will hear it at its next step."
	case HearsLater:
		return writer + " is busy, and will hear it later, as its turn ends."
	case Asleep:
		return writer + " is idle and cannot be woken from here. It will hear it later, when you next type to it."
	case Limited:
		return writer + " is rate-limited, and will hear it later."
	case Resumed:
		return writer + " was not running, and has been started."
	case NotRunning:
		if d.Failure != "" {
			return writer + " is not running, and could not be started: " + d.Failure
		} else if writer == "" {
			return "No writer is running."
		}
		return writer + " is not running."
	}
	return ""
}
