package gitstore

import "errors"

// Update moves a ref to what next makes of its head, and returns the new head.
func (r *Repo) Update(ref Ref, next func(head Hash) (Hash, error)) (Hash, error) {
	for {
		head, err := r.ReadRef(ref)
		if err != nil {
			return "", err
		}
		moved, err := next(head)
		if err != nil || moved == head {
			return moved, err
		}
		if err := r.SwapRef(ref, head, moved); !errors.Is(err, ErrMoved) {
			return moved, err
		}
	}
}
