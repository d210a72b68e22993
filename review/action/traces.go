package action

import (
	"git-ws/review"
	"git-ws/review/why"
)

// commitsWithTraces makes a request that may settle questions record where their code then stands.
func commitsWithTraces(act func(Request) review.Act) func(*call) error {
	return func(c *call) error {
		var settled []review.Heading
		for _, id := range c.headings() {
			heading, err := c.snapshot.Find(id)
			if err != nil || c.Undo {
				break // The act says what is wrong.
			}
			if question := heading.Top(); question.State() == review.Closing || c.Name == Settle && question.IsQuestion() && question.State() != review.Done {
				settled = append(settled, question)
			}
		}
		return c.commit(c.withTraces(act(c.Request), settled))
	}
}

// withTraces adds the traces of some questions to an act, which goes ahead without them if the code cannot be read.
func (c *call) withTraces(act review.Act, questions []review.Heading) review.Act {
	traces, err := why.Traces(c.ws, questions)
	if err != nil {
		c.warn("`git ws why` may not find this at lines that have been rewritten: " + err.Error())
	}
	if len(traces) == 0 {
		return act
	}
	return review.Traced{Act: act, Traces: traces}
}
