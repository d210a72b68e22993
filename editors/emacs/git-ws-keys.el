;;; git-ws-keys.el --- One table of keys, as a keymap and a menu  -*- lexical-binding: t -*-

;;; Commentary:

;; These are the keys of the terminal UI.  The outline has them as they
;; are, and a file buffer after `git-ws-prefix'.

;;; Code:

(require 'git-ws-act)
(require 'transient)

(autoload 'git-ws "git-ws" nil t)
(autoload 'git-ws-diff "git-ws-diff" nil t)
(autoload 'git-ws-review "git-ws-diff" nil t)
(autoload 'git-ws-next "git-ws-file" nil t)
(autoload 'git-ws-previous "git-ws-file" nil t)

(defvar git-ws-command-map (make-sparse-keymap)
  "The keys that act on the heading at point, and on the workspace.")

(defmacro git-ws--define-keys (&rest groups)
  "Bind the keys of GROUPS in `git-ws-command-map', and make the menu of them."
  `(progn
     ,@(cl-loop for group in groups
                append (cl-loop for (key _ command) in (cdr (append group nil))
                                collect `(define-key git-ws-command-map (kbd ,key) #',command)))
     (transient-define-prefix git-ws-menu ()
       "Show the keys of git-ws, and run one."
       ,(vconcat groups))))

(git-ws--define-keys
 ["Answer"
  ("y" "Yes" git-ws-yes) ("n" "No" git-ws-no) ("r" "Reply" git-ws-answer) ("?" "What?" git-ws-what)
  ("N" "With a note" git-ws-note) ("!" "Heard at once" git-ws-toggle-now) ("A" "Accept" git-ws-accept)
  ("U" "Revert" git-ws-revert) ("." "Choose an act" git-ws-do)]
 ["Tidy"
  ("t" "Settle" git-ws-settle) ("m" "Later" git-ws-later) ("," "Priority" git-ws-priority)
  ("@" "Assign" git-ws-assign) ("=" "Set a field" git-ws-set) ("e" "Reword" git-ws-reword)
  ("p" "Pin" git-ws-pin) ("k" "Drop" git-ws-drop) ("K" "Clean" git-ws-clean)]
 ["Go to"
  ("f" "Next for you" git-ws-next) ("b" "Previous" git-ws-previous) ("d" "Its diff" git-ws-diff)
  ("D" "Whole change" git-ws-review) (";" "Outline" git-ws) ("P" "Workspace" git-ws-pick)
  ("C-o" "A draft" git-ws-drafts) ("Y" "Permission" git-ws-request)]
 ["Workspace"
  ("c" "New subject" git-ws-raise) ("u" "Undo" git-ws-undo) ("w" "Goal" git-ws-goal)
  ("z" "Hold subjects" git-ws-hold) ("Z" "Send those" git-ws-send-held) ("O" "Start writer" git-ws-start)
  ("L" "Approve" git-ws-approve) ("Q" "Finish" git-ws-finish)])

(define-key git-ws-command-map "h" #'git-ws-menu)
(define-key git-ws-command-map "R" #'git-ws-answer)
(dotimes (index 9)
  (define-key git-ws-command-map (number-to-string (1+ index)) #'git-ws-option))

(defun git-ws-keys-hints (heading map &rest more)
  "Explain the keys in MAP of the usual acts on HEADING.
MORE is further keys and their labels."
  (let ((options (length (plist-get heading :options))))
    (apply #'git-ws-hints
           (append (and (> options 0) (plist-get heading :mine) (list (format "1-%d" options) "Pick"))
                   (cl-loop for act across (or (plist-get heading :acts) [])
                            for command = (intern-soft (concat "git-ws-" (plist-get act :action)))
                            for keys = (and command (memq (plist-get act :rank) '(1 2)) (not (eq command 'git-ws-option))
                                            (seq-filter (lambda (key) (not (equal key [?R])))
                                                        (where-is-internal command (list map))))
                            when keys nconc (list (key-description (car keys)) (plist-get act :label)))
                   more))))

(provide 'git-ws-keys)
;;; git-ws-keys.el ends here
