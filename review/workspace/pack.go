package workspace

import "errors"

// Pack compresses the workspaces' loose objects into a pack. It is safe beside any other work.
// A failure is also logged, since it mostly runs unwatched.
func (r *Repo) Pack() error {
	if err := r.git.Pack(RefPrefix); err != nil {
		return errors.Join(err, r.LogFault(err.Error()))
	}
	return nil
}

// UseBinary names the git-ws with which writes start the packer whenever that is
// due, and with which writers are started. Call it before the first write.
func (r *Repo) UseBinary(binary string) { r.binary = binary }

// PackIfDue follows a write, which has succeeded whatever happens here.
func (r *Repo) PackIfDue() {
	if r.binary == "" {
		return
	}
	due, err := r.git.PackDue()
	if due && err == nil {
		err = r.git.StartPacker(r.binary, "pack")
	}
	if err != nil {
		_ = r.LogFault("start packing: " + err.Error()) // There is nowhere else to say it.
	}
}
