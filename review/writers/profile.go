package writers

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/workspace"
)

// Profile is what the user's git config says of a writer, under ws.writer.NAME.
type Profile struct {
	Name review.WriterName
	// Agent is a known one, or another writer whose command this one shares. By default it is Name.
	Agent              review.WriterName
	Model, Description string
	// Instructions is the path of a file, or "".
	Instructions string
	// Skills are the paths of folders of skills.
	Skills []string
	// Sets are the keys of the shared state that it may set.
	Sets []string
	// Worktree is the path of a linked worktree that the writer has to itself, or "".
	Worktree  string
	Delegates []review.WriterName

	// commandKey is the setting that has its command line, if one does.
	commandKey string
	// isSetUp means that git config has some setting for it.
	isSetUp bool
}

const profilePrefix = "ws.writer."

func profileKey(name review.WriterName, field string) string {
	return profilePrefix + string(name) + "." + field
}

// CanRun reports whether it is known how to start the writer's agent.
func (p Profile) CanRun() bool { return p.commandKey != "" || slices.Contains(KnownAgents(), p.Agent) }

// WhyUnrunnable is the reason when [Profile.CanRun] is false, and otherwise nil.
func (p Profile) WhyUnrunnable() error {
	if p.CanRun() {
		return nil
	}
	fix := "give"
	if p.Agent != p.Name {
		fix = "correct " + profileKey(p.Name, "agent") + ", or give"
	}
	return fmt.Errorf("%q is not a known agent (%s); %s its command line with `git config %s COMMAND`",
		p.Agent, review.JoinWriters(KnownAgents()), fix, profileKey(p.Agent, "command"))
}

// Fault says why a writer whose settings name an agent cannot be run, or is "". One that names none may be meant for a chat window.
func (p Profile) Fault() string {
	if err := p.WhyUnrunnable(); err != nil && p.Agent != p.Name {
		return err.Error()
	}
	return ""
}

// withLastAgent lets a writer with no settings, such as claude-2, go on with the agent that it had.
func (p Profile) withLastAgent(last binding) Profile {
	if !p.CanRun() && p.Agent == p.Name && last.Client != "" {
		p.Agent = last.Client
	}
	return p
}

// Branch is the one that a new worktree of the writer's starts on.
func (p Profile) Branch() string { return "ws/" + string(p.Name) }

// LoadProfile returns a writer's settings. Any name has some, if only the defaults.
func LoadProfile(repo *workspace.Repo, name review.WriterName) (Profile, error) {
	config, err := repo.Config()
	if err != nil {
		return Profile{}, err
	}
	get := func(field string) string { return config.Get(profileKey(name, field)) }
	profile := Profile{Name: name, Agent: cmp.Or(review.WriterName(get("agent")), name), Model: get("model"), Description: get("description")}
	profile.isSetUp = len(config.Keys(profileKey(name, ""))) > 0
	for _, owner := range []review.WriterName{profile.Agent, name} {
		if key := profileKey(owner, "command"); config.Get(key) != "" {
			profile.commandKey = key
		}
	}
	for _, delegate := range splitList(config.All(profileKey(name, "delegates"))...) {
		profile.Delegates = append(profile.Delegates, review.WriterName(delegate))
	}
	profile.Sets = splitList(config.All(profileKey(name, "sets"))...)
	if profile.Skills, err = skillFolders(repo, config.All(profileKey(name, "skills"))); err != nil {
		return Profile{}, err
	}
	if profile.Instructions, err = settingPath(repo, get("instructions")); err != nil {
		return Profile{}, err
	}
	if own, notBoolean := config.Bool(profileKey(name, "worktree"), false); notBoolean != nil {
		profile.Worktree, err = settingPath(repo, get("worktree"))
	} else if own {
		profile.Worktree = mainWorktree(repo) + "-" + string(name)
	}
	return profile, err
}

// splitList returns the words of some settings, which spaces or commas separate.
func splitList(values ...string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(values, " "), ",", " "))
}

// Profiles returns those of the writers that git config names, by name.
func Profiles(repo *workspace.Repo) ([]Profile, error) {
	config, err := repo.Config()
	if err != nil {
		return nil, err
	}
	var profiles []Profile
	for _, key := range config.Keys(profilePrefix) {
		name := review.WriterName(key[len(profilePrefix):max(len(profilePrefix), strings.LastIndex(key, "."))])
		if name == "" || slices.ContainsFunc(profiles, func(p Profile) bool { return p.Name == name }) {
			continue
		}
		profile, err := LoadProfile(repo, name)
		if err != nil {
			return nil, err
		}
		profiles = append(profiles, profile)
	}
	return profiles, nil
}

// InstructionFiles returns the paths of all writers' instructions, and of their folders of skills.
func InstructionFiles(repo *workspace.Repo, config workspace.Config) (paths []string, _ error) {
	for _, key := range config.Keys(profilePrefix) {
		if strings.HasSuffix(key, ".skills") {
			folders, err := skillFolders(repo, config.All(key))
			if err != nil {
				return nil, err
			}
			for _, folder := range folders {
				paths = append(append(paths, folder), linkedSkills(folder)...)
			}
		}
		if !strings.HasSuffix(key, ".instructions") || config.Get(key) == "" {
			continue
		}
		path, err := settingPath(repo, config.Get(key))
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// Profile returns the settings of the name that the writer wanted, which it shares with its namesakes.
func (w *Writer) Profile() (Profile, error) {
	return LoadProfile(w.repo, cmp.Or(w.state.Wanted, w.name))
}

// Profile is [Writer.Profile] for a session that need not be bound.
func (s *Session) Profile() (Profile, error) {
	state, err := s.state()
	if err != nil {
		return Profile{}, err
	}
	return LoadProfile(s.repo, state.Wanted)
}

// Command returns the shell line in a setting, or "". It refuses one that came with the repository's files.
func Command(repo *workspace.Repo, key string) (string, error) { return repo.Git().OwnSetting(key) }

// mainWorktree is the main worktree, which means the same from every other.
func mainWorktree(repo *workspace.Repo) string {
	if common := repo.CommonDir(); filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	return cmp.Or(repo.Top(), repo.CommonDir())
}

// settingPath gives a path from git config in full. A relative one starts at the main worktree.
func settingPath(repo *workspace.Repo, path string) (string, error) {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("find %s: %w", path, err)
		}
		return filepath.Join(home, rest), nil
	}
	if path == "" || filepath.IsAbs(path) {
		return path, nil
	}
	return filepath.Join(mainWorktree(repo), path), nil
}
