//go:build e2e && linux

package agenttest_test

import "testing"

// Each agent works beside the next.
func TestE2ERunTwoAgentsAtOnce(t *testing.T) {
	all := players()
	for i, player := range all {
		other := all[(i+1)%len(all)]
		t.Run(player.Name+"+"+other.Name, func(t *testing.T) {
			one := runStage(t, player)
			two := stage{t, one.Sandbox, other}
			other.Prepare(two.Sandbox)
			firstID, secondID := one.raise("Make the first file"), one.raise("Make the second file")
			first, second := one.run(), two.run()
			one.expect(first.Hear().News, firstID)
			two.expect(second.Hear().News, firstID, secondID)

			// Both go for the same question, and one gets it.
			one.take(first, firstID)
			two.refute(two.act(second, "work", firstID), "held "+firstID)
			two.take(second, secondID)
			one.expect(one.WS("status", "--json"), `"holds":"`+firstID+`"`, `"holds":"`+secondID+`"`)

			// Both wait for a permission, and each gets its own answer.
			one.askPermission(first, one.guarded("touch first"), "Bash(touch first)")
			two.askPermission(second, two.guarded("touch second"), "Bash(touch second)")
			two.WS("permit", other.Name)
			second.Hear()
			two.changed("?? second")
			one.WS("permit", player.Name, "--deny")
			one.hearsReason(first, "The user denied that call")
			one.changed("?? second")

			// An answer goes to the one that asked, and to no other.
			asked := two.ask(second, "Lock the account?")
			one.finish(first, firstID, "Left undone.")
			two.finish(second, secondID, "Made.")
			first.Say("Done.")
			second.Say("Done.")
			one.AwaitShell("both 2", `echo both $(git ws status | grep -c "idle with nothing left")`)
			one.WS("answer", asked, "after five tries")
			two.expect(second.Hear().News, "after five tries")
			two.take(second, asked)
			if first.Asked() {
				t.Fatalf("%s was woken too, with: %s", player.Name, first.Hear().News)
			}

			one.WS("run", "--stop")
			first.Wait()
			second.Wait()
		})
	}
}
