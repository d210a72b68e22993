package review

import "strings"

// SetGoal sets the one line that says what the work is; "" clears it.
type SetGoal struct{ Text string }

func (act SetGoal) apply(e *edit) error {
	if strings.Contains(act.Text, "\n") {
		return refuse(BadInput, "A goal is one line. Raise a subject for the rest.")
	}
	if _, _, err := splitText(act.Text); err != nil && act.Text != "" {
		return err
	}
	e.setKeyword(keyGoal, act.Text)
	e.setEvent(GoalSet, act.Text)
	return nil
}

// offerGoal sets the goal for a writer, which may only fill an empty one.
func (e *edit) offerGoal(goal string) error {
	if goal = strings.TrimSpace(goal); goal == "" || goal == e.Goal() {
		return nil
	}
	if e.Goal() != "" {
		return refuseNewGoal()
	}
	var faults faults
	faults.checkLine("The goal", goal, longestLabel)
	if err := faults.refusal(); err != nil {
		return err
	}
	e.setKeyword(keyGoal, goal)
	return nil
}

func refuseNewGoal() error {
	return refuse(BadInput, "The workspace has a goal, and only the user changes it. Call again without goal.")
}
