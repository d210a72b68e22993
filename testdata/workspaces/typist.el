;;; typist.el --- answer and raise in a watched file, mostly from a stale buffer  -*- lexical-binding: t -*-

;; emacs -Q --batch -l typist.el FILE ROUNDS

(require 'org)

;; The file changes under the buffer all the time: say yes to every question about that.
(advice-add 'ask-user-about-supersession-threat :override #'ignore)
(advice-add 'yes-or-no-p :override (lambda (_) t))

(defun typist-await (file text)
  "Wait until FILE has a headline with TEXT, and an id under it."
  (while (not (with-temp-buffer
                (insert-file-contents file)
                (re-search-forward (concat (regexp-quote text) "\n *:PROPERTIES:") nil t)))
    (sleep-for 0.02)))

(let ((file (pop command-line-args-left))
      (rounds (string-to-number (pop command-line-args-left))))
  (setq make-backup-files t
        backup-enable-predicate #'always)
  (find-file file)
  (setq backup-inhibited nil)
  (dotimes (round rounds)
    (goto-char (point-min))
    (outline-next-heading)
    (org-end-of-subtree t)
    (insert (format "\nanswer-%d." round))
    (save-buffer)
    (goto-char (point-max))
    (insert (format "* subject-%d.\n" round))
    (setq-local file-precious-flag (= (% round 2) 1)) ; which saves by a rename
    (save-buffer)
    (typist-await file (format "subject-%d." round))
    (when (= (% round 3) 2)
      (revert-buffer t t))))
