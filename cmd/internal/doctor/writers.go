package doctor

import (
	"context"
	"os/exec"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const (
	writer finding.Subject = "writer"
	memory finding.Subject = "memory"
)

// checkWriters plans a run of each writer that git config sets up. It starts none.
func checkWriters(_ context.Context, opts service.Doctor) []finding.Finding {
	return inRepo(opts, writer, func(repo *workspace.Repo) (findings []finding.Finding, _ error) {
		profiles, err := writers.Profiles(repo)
		if err != nil || len(profiles) == 0 {
			return nil, err
		}
		names, err := repo.Names()
		if err != nil {
			return nil, err
		}
		if len(names) == 0 {
			return []finding.Finding{writer.Note("they cannot be checked without a workspace").WithFix("Make one with `git ws new`.")}, nil
		}
		ws, err := repo.Select(string(names[0])) // The settings are the same in each.
		if err != nil {
			return nil, err
		}
		for _, profile := range profiles {
			findings = append(findings, checkWriter(ws, profile))
			findings = append(findings, checkDelegates(ws, profile)...)
		}
		return findings, nil
	})
}

func checkWriter(ws *workspace.Workspace, profile writers.Profile) finding.Finding {
	if _, err := review.ParseWriterName(string(profile.Name)); err != nil {
		return writer.Fault("%v", err).WithFix("Rename its section with `git config --rename-section`.")
	}
	plan, err := writers.PlanRun(ws, profile.Name)
	switch {
	case err != nil && !profile.CanRun() && profile.Agent == profile.Name: // Its settings may be meant for a hooked writer.
		return writer.Note("%s cannot be run: %v", profile.Name, err)
	case err != nil:
		return writer.Fault("%s cannot be run: %v", profile.Name, err)
	case plan.Command != "":
		return writer.OK("%s runs as `%s`", profile.Name, plan.Command)
	}
	agent := writers.KnownAgent(plan.Profile.Agent)
	path, err := exec.LookPath(agent.Command[0])
	if err != nil {
		return writer.Note("%s cannot be run: %s is not on the PATH", profile.Name, agent.Command[0]).WithFix("Run `%s`.", agent.Install)
	}
	return writer.OK("%s runs as %s", profile.Name, path)
}

// checkDelegates finds those to whom a part would be handed in vain.
func checkDelegates(ws *workspace.Workspace, profile writers.Profile) (findings []finding.Finding) {
	for _, name := range profile.Delegates {
		delegate, err := writers.LoadProfile(ws.Repo(), name)
		switch {
		case err != nil:
			findings = append(findings, writer.Fault("%v", err))
		case name == profile.Name:
			findings = append(findings, writer.Note("%s delegates to itself, which is always refused", name).
				WithFix("Take it out of ws.writer.%s.delegates.", name))
		case checkWriter(ws, delegate).Status != finding.OK:
			findings = append(findings, writer.Note("%s delegates to %s, which cannot be run, so a part would wait for it", profile.Name, name).
				WithFix("`git ws run %s` says what it lacks. Or take it out of ws.writer.%s.delegates.", name, profile.Name))
		}
	}
	return findings
}

// checkMemory says nothing of a workspace whose pinned facts are as they should be.
func checkMemory(ws *workspace.Workspace) []finding.Finding {
	pinned, err := writers.MemoryOf(ws)
	switch {
	case err != nil:
		return []finding.Finding{memory.Fault("%s: %v", ws.Name(), err)}
	case pinned.Advice != "":
		return []finding.Finding{memory.Note("%s gives its writers %s", ws.Name(), review.Count(pinned.Facts, "pinned fact")).WithFix("%s", pinned.Advice)}
	}
	return nil
}
