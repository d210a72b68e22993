package gitstore

import "fmt"

// SwapRef moves a ref from old to next, or fails with [ErrMoved].
func (r *Repo) SwapRef(ref Ref, old, next Hash) error {
	if err := ref.check(); err != nil {
		return err
	}
	args := []string{"update-ref", string(ref), string(next), string(old)}
	if next == "" {
		args = []string{"update-ref", "-d", string(ref), string(old)}
	}
	err := r.git(args...).withSettings("core.filesRefLockTimeout=5000").run()
	if said(err, "but expected", "already exists", "unable to resolve") {
		return fmt.Errorf("%s: %w", ref, ErrMoved)
	}
	return err
}
