;;; git-ws-act.el --- The commands that act on a workspace  -*- lexical-binding: t -*-

;;; Commentary:

;; The API says what a heading allows.  A command here picks one of those
;; acts, asks for what it needs, and sends it with the version that was
;; drawn.  The same commands serve the outline, file buffers and diffs.

;;; Code:

(require 'git-ws-compose)

(defcustom git-ws-reaction-time 0.5
  "For how many seconds a heading must have been in sight before you act on it.
A key that comes sooner was probably meant for what stood there before."
  :type 'number :group 'git-ws)

(defvar-local git-ws-heading-function #'ignore
  "A function that returns the heading at point as it was drawn, or nil.
It gets the name of the action that is about to be taken.")

(defvar-local git-ws-act-function #'identity
  "A function that adds what is at point to an act.")

(defvar-local git-ws-selection-function #'git-ws--selection
  "A function that returns what a subject raised here is about.
That is the parameters of the act, and then the lines to show while typing.")

(defvar-local git-ws-proposal-shown nil
  "The id of the heading whose proposed change this buffer shows.")

(declare-function git-ws-diff-open "git-ws-diff")

(defvar git-ws--shown (make-hash-table :test #'equal)
  "For each id, the version that was drawn last and when that was new.")

(defun git-ws-note-shown (heading &optional anew)
  "Note that HEADING is being drawn, or with ANEW that point was put on it."
  (let ((known (gethash (plist-get heading :id) git-ws--shown))
        (version (plist-get heading :version)))
    (when (or anew (not (equal (car known) version)))
      (puthash (plist-get heading :id) (cons version (if (or anew known) (float-time) 0)) git-ws--shown))))

(defun git-ws--acts (session heading)
  "Return the acts of SESSION on HEADING as it was drawn."
  (when (< (- (float-time) (or (cdr (gethash (plist-get heading :id) git-ws--shown)) 0)) git-ws-reaction-time)
    (user-error "That has only just come into sight.  Read it, and press the key again"))
  (seq-map (lambda (act)
             (git-ws-with act :params (git-ws-with (plist-get act :params) :seen (plist-get heading :version))))
           (or (plist-get heading :acts)
               (plist-get (git-ws-wait session "acts" (list :id (plist-get heading :id))) :acts))))

(defun git-ws--heading (action)
  "Return the heading at point, for ACTION."
  (or (funcall git-ws-heading-function action) (user-error "There is no heading here")))

(defun git-ws-act (action &optional with-text option)
  "Take the act called ACTION, or that OPTION, on the heading at point.
WITH-TEXT asks for a note to go with it."
  (let* ((session (git-ws-session-here))
         (heading (git-ws--heading action)))
    (git-ws-carry-out
     session
     (or (seq-find (lambda (act) (and (equal (plist-get act :action) action)
                                      (eql (plist-get (plist-get act :params) :option) option)))
                   (git-ws--acts session heading))
         (user-error "That does not apply to “%s”" (git-ws-text (plist-get heading :title))))
     heading with-text)))

(defun git-ws-act-on-workspace (action)
  "Take the act called ACTION, which is on no heading."
  (let ((session (git-ws-session-here)))
    (git-ws-carry-out
     session
     (or (seq-find (lambda (act) (equal (or (plist-get act :action) (plist-get act :name)) action))
                   (plist-get (git-ws-wait session "acts" (list :change (and (member action '("approve" "finish")) t)))
                              :acts))
         (user-error "There is nothing to %s" (car (split-string action "-")))))))

(defun git-ws-carry-out (session act &optional heading with-text)
  "Ask for what ACT of SESSION needs, and send it.
HEADING is the one that it is on.  WITH-TEXT asks for a note as well."
  (when (and (equal (plist-get act :name) "apply") (not (equal git-ws-proposal-shown (plist-get heading :id))))
    (require 'git-ws-diff)
    (git-ws-diff-open session heading)
    (user-error "This is what it would change.  Press y here to apply it"))
  (when heading (setq act (funcall git-ws-act-function act)))
  (let ((params (plist-get act :params))
        (ask (plist-get act :ask))
        (choices (append (plist-get act :choices) nil)))
    (when (and (plist-get act :confirm) (not (y-or-n-p (concat (git-ws-text (plist-get act :confirm)) " "))))
      (user-error "Nothing was done"))
    (if (and (not choices) (or ask (and with-text (plist-get act :takes_text))))
        (git-ws-compose session act (and heading (git-ws-compose-context heading)))
      (when choices
        (let ((default (plist-get params :text)))
          (setq params (git-ws-with params :text (completing-read (format-prompt "%s" default ask)
                                                                  choices nil nil nil nil default)))))
      (git-ws-acted (git-ws-send session (plist-get act :name) params)))))

(defmacro git-ws--define (function &rest commands)
  "Define COMMANDS that call FUNCTION.  Each is its action and its documentation."
  (declare (indent 1))
  `(progn
     ,@(cl-loop for (action doc) in commands
                collect `(defun ,(intern (concat "git-ws-" action)) ()
                           ,doc
                           (interactive)
                           (,function ,action ,@(and (eq function 'git-ws-act) '(current-prefix-arg)))))))

(git-ws--define git-ws-act
  ("yes" "Answer yes, apply a proposal, or settle a finished question.\nWith a prefix argument, add a note.")
  ("no" "Answer no, reject a proposal, or say what is missing.\nWith a prefix argument, add a note.")
  ("answer" "Type an answer.  On lines of a plan, comment on them.")
  ("what" "Ask what the heading means, or the words in the region.")
  ("settle" "Settle the heading or mark it read, or take that back.")
  ("later" "Put the question off, or take it back.")
  ("priority" "Set the priority of the question.")
  ("assign" "Assign the question to a writer.")
  ("reword" "Reword the heading.")
  ("pin" "Pin the fact, or unpin it.")
  ("drop" "Drop the heading, asking first.")
  ("revert" "Revert an applied proposal, asking first.")
  ("move-up" "Move the heading up.")
  ("move-down" "Move the heading down."))

(git-ws--define git-ws-act-on-workspace
  ("undo" "Undo your last act.")
  ("goal" "Set the goal of the workspace.")
  ("hold" "Hold your new subjects back, or stop holding them.")
  ("send-held" "Send the subjects that you held back.")
  ("clean" "Clean out what is settled, asking first.")
  ("approve" "Approve the change under review, or withdraw that.")
  ("finish" "Finish the review, asking first, or reopen it."))

(defun git-ws-option ()
  "Pick the option whose digit was pressed.  With a prefix argument, add a note."
  (interactive)
  (git-ws-act "option" current-prefix-arg (- (event-basic-type last-command-event) ?0)))

(defun git-ws-accept ()
  "Let what a teammate wrote reach your writer."
  (interactive)
  (if (funcall git-ws-heading-function "accept")
      (git-ws-act "accept")
    (user-error "There is no heading here.  To read and accept a goal or rules, run git ws accept")))

(defun git-ws-do (&optional with-text)
  "Choose among all the acts on the heading at point.
WITH-TEXT offers only what a note can go with, and asks for that."
  (interactive "P")
  (let* ((session (git-ws-session-here))
         (heading (git-ws--heading "do"))
         (acts (seq-filter (lambda (act) (or (not with-text) (plist-get act :takes_text))) (git-ws--acts session heading))))
    (git-ws-carry-out session (git-ws-choose "Do: " acts (lambda (act) (plist-get act :label))) heading with-text)))

(defun git-ws-note ()
  "Write a note to go with a yes, a no or an option."
  (interactive)
  (git-ws-do t))

(defun git-ws-toggle-now ()
  "Have a busy writer hear of your next act at its next step."
  (interactive)
  (message (if (setq git-ws-now (not git-ws-now)) "The writer hears of your next act at once"
             "The writer hears as its turn ends")))

(defun git-ws-set ()
  "Set or clear a field of the heading at point."
  (interactive)
  (let* ((session (git-ws-session-here))
         (heading (git-ws--heading "set"))
         (fields (plist-get (git-ws-wait session "field list") :fields))
         (field (if (seq-empty-p fields) (user-error "This workspace has no fields.  See git ws help field")
                  (git-ws-choose "Field: " fields (lambda (field) (plist-get field :name)))))
         (value (completing-read "Value, or none to clear it: " (append (plist-get field :options) nil))))
    (git-ws-acted (git-ws-send session "set" (list :id (plist-get heading :id) :seen (plist-get heading :version)
                                                   :fields (list (intern (concat ":" (plist-get field :name))) value))))))

(defun git-ws-region-lines ()
  "Return where the first and last line of the region begin, or this line."
  (save-excursion
    (let ((from (if (use-region-p) (region-beginning) (point)))
          (to (if (use-region-p) (1- (region-end)) (point))))
      (cons (progn (goto-char from) (line-beginning-position))
            (progn (goto-char (max from to)) (line-beginning-position))))))

(defun git-ws-buffer-content ()
  "Return all the text of this buffer."
  (save-restriction (widen) (buffer-substring-no-properties (point-min) (point-max))))

(defun git-ws--selection ()
  "Return the lines that are picked in a file, or else quote the region."
  (pcase-let ((`(,first . ,last) (git-ws-region-lines))
              (file (buffer-file-name (buffer-base-buffer))))
    (if (and file (git-ws-session-at file))
        (let* ((path (file-relative-name (file-truename file) (git-ws-session-top (git-ws-session-at file))))
               (content (git-ws-buffer-content))
               (line (if (string-empty-p content) 0 (line-number-at-pos (min first (buffer-size)) t)))
               (end (and (> last first) (line-number-at-pos last t))))
          (cl-list* (list :at (vector `(:file ,path ,@(and (> line 0) (list :line line)) ,@(and end (list :end_line end))))
                          :content content)
                    (git-ws-text (format "%s:%d%s" path line (if end (format "-%d" end) "")) 'link)
                    (mapcar #'git-ws-text
                            (split-string (buffer-substring-no-properties
                                           first (save-excursion (goto-char last) (line-end-position)))
                                          "\n"))))
      (list (and (use-region-p)
                 (list :text (concat "\n\n" (substring-no-properties
                                             (filter-buffer-substring (region-beginning) (region-end))))))))))

;;;###autoload
(defun git-ws-raise (&optional nowhere)
  "Raise a subject on this line or the region, saved or not.
Outside a file, it quotes the region.  With the prefix NOWHERE, it is on
no code.  It makes the branch's workspace if there is none."
  (interactive "P")
  (let ((session (git-ws-session-here))
        (selection (and (not nowhere) (funcall git-ws-selection-function))))
    (deactivate-mark)
    (git-ws-compose session
                    (list :name "raise" :ask "New subject"
                          :params (append (list :workspace (or (git-ws-session-workspace session) "")) (car selection)))
                    (cdr selection))))

(defun git-ws-drafts ()
  "Go on with a text that was typed and not sent, here or in another screen."
  (interactive)
  (let* ((session (git-ws-session-here))
         (drafts (plist-get (git-ws-wait session "draft list") :drafts))
         (draft (if (seq-empty-p drafts) (user-error "There are no drafts")
                  (git-ws-choose "Draft: " drafts
                                 (lambda (draft) (car (split-string (or (plist-get (plist-get draft :params) :text) "") "\n"))))))
         (params (plist-get draft :params))
         (heading (and (plist-get params :id)
                       (seq-find (lambda (heading) (equal (plist-get heading :id) (plist-get params :id)))
                                 (plist-get (git-ws-wait session "list" '(:acts :false)) :headings)))))
    (git-ws-compose session (list :name (plist-get draft :name) :ask (capitalize (plist-get draft :name)) :params params)
                    (if heading (git-ws-compose-context heading)
                      (seq-map (lambda (at) (git-ws-text (format "%s:%s" (plist-get at :file) (or (plist-get at :line) 1))))
                               (plist-get params :at)))
                    draft)))

(defun git-ws-start ()
  "Start or resume the writer, in the background."
  (interactive)
  (git-ws-acted (git-ws-send (git-ws-session-here) "run" nil)))

(defun git-ws-request ()
  "Show the call that a writer waits to make, and allow or deny it."
  (interactive)
  (let* ((session (git-ws-session-here))
         (request (or (car (append (plist-get (git-ws-wait session "permissions") :requests) nil))
                      (user-error "No writer waits for a permission")))
         (choice (save-window-excursion
                   (with-help-window "*git-ws request*"
                     (dolist (line (split-string (concat (plist-get request :call) "\n\n" (plist-get request :detail)) "\n"))
                       (princ (git-ws-text line))
                       (terpri)))
                   (read-multiple-choice (format "%s waits" (plist-get request :writer))
                                         '((?p "permit this call") (?d "deny it"))))))
    (git-ws-acted (git-ws-send session (if (eq (car choice) ?p) "permit" "deny") (list :permission (plist-get request :id))))))

(defun git-ws-pick ()
  "Show another workspace of this repository, in Emacs alone."
  (interactive)
  (let* ((session (git-ws-session-here))
         (all (plist-get (git-ws-wait session "status" '(:workspace nil)) :workspaces))
         (chosen (git-ws-choose "Workspace: " all (lambda (each) (plist-get each :workspace)))))
    (git-ws-session-pick session (and (not (plist-get chosen :chosen)) (plist-get chosen :workspace)))))

(provide 'git-ws-act)
;;; git-ws-act.el ends here
