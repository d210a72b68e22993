;;; git-ws.el --- Questions and answers with a coding agent, pinned to code  -*- lexical-binding: t -*-

;; Version: 1.0
;; Package-Requires: ((emacs "28.1"))
;; Keywords: tools, vc

;;; Commentary:

;; The command `git-ws' shows the workspace of this repository as a live Org
;; outline, with the keys of the terminal UI; h lists them.  It also turns on
;; `global-git-ws-mode', which draws questions at their lines in files.  To
;; have that from the start, put this in your init file:
;;
;;   (global-git-ws-mode)
;;
;; The package holds no rule.  It draws what `git ws api' says, and sends
;; back the acts that this offers.

;;; Code:

(require 'git-ws-file)
(require 'git-ws-outline)

(defcustom git-ws-show-in-files t
  "Whether the command `git-ws' also turns on `global-git-ws-mode'."
  :type 'boolean :group 'git-ws)

(defvar-local git-ws--listing nil "The result of list that is drawn.")
(defvar-local git-ws--status nil "The status of the workspace that is drawn.")
(defvar-local git-ws--busy nil "Non-nil while the outline is being read.")
(defvar-local git-ws--behind nil "Non-nil if something has changed since it was last read.")

(defvar git-ws-outline-mode-map
  (let ((map (make-sparse-keymap)))
    (pcase-dolist (`(,key . ,command)
                   '(("TAB" . git-ws-toggle) ("<tab>" . git-ws-toggle) ("RET" . git-ws-open) ("o" . git-ws-open)
                     ("<mouse-2>" . git-ws-open) ("C-c C-o" . git-ws-open) ("C-c C-c" . git-ws-do)
                     ("M-n" . git-ws-next) ("M-p" . git-ws-previous) ("M-RET" . git-ws-raise)
                     ("M-<up>" . git-ws-move-up) ("M-<down>" . git-ws-move-down) ("C-c C-t" . git-ws-settle)
                     ("SPC" . scroll-up-command) ("DEL" . scroll-down-command) ("/" . isearch-forward)
                     ("v" . set-mark-command) ("G" . end-of-buffer) ("g" . revert-buffer) ("q" . quit-window)))
      (define-key map (kbd key) command))
    (set-keymap-parent map (make-composed-keymap git-ws-command-map org-mode-map))
    map))

(defvar org-element-use-cache)

(define-derived-mode git-ws-outline-mode org-mode "git-ws"
  "Read and answer a workspace.  The buffer follows it, and is never edited.

\\{git-ws-outline-mode-map}"
  :interactive nil
  (setq buffer-read-only t buffer-undo-list t truncate-lines nil word-wrap t)
  (setq-local font-lock-defaults nil ; The text comes with its faces.
              org-element-use-cache nil
              org-open-at-point-functions (list (lambda () (git-ws-open) t))
              filter-buffer-substring-function (lambda (from to _) (git-ws-outline-plain (buffer-substring from to)))
              revert-buffer-function (lambda (&rest _) (git-ws--read-now)))
  (setq git-ws-heading-function #'git-ws--heading-here git-ws-act-function #'git-ws--on-line git-ws-go-function #'git-ws--go)
  (add-to-list 'mode-line-misc-info '(:eval (git-ws-mode-line)))
  (add-hook 'post-command-hook #'git-ws--follow-point nil t)
  (add-hook 'git-ws-acted-functions #'git-ws--acted nil t)
  (add-hook 'window-buffer-change-functions (lambda (window) (with-current-buffer (window-buffer window) (git-ws--read))) nil t)
  (add-hook 'kill-buffer-hook #'git-ws-session-leave nil t))

(defun git-ws--top ()
  "Return the text above the headings."
  (let* ((state (git-ws-session-state git-ws-session))
         (row (lambda (label text) (concat (git-ws-text (format "%-11s" label) 'git-ws-label) text))))
    (concat
     (git-ws-outline-lines
      (if (not git-ws--listing)
          (list (git-ws-text (or (git-ws-session-fault git-ws-session) (plist-get state :message)))
                (git-ws-hints "c" "Raise a subject" "P" "Pick a workspace" "g" "Look again"))
        `(,(funcall row "Workspace" (concat (git-ws-text (plist-get git-ws--listing :workspace) 'git-ws-title)
                                            (git-ws-text (concat (and (plist-get git-ws--status :finished) "  finished")
                                                                 (and (plist-get git-ws--status :holding) "  holding your subjects"))
                                                         'git-ws-quiet)))
          ,@(and (> (length (plist-get git-ws--listing :goal)) 0)
                 (list (funcall row "Goal" (git-ws-text (plist-get git-ws--listing :goal)))))
          ,@(seq-map (lambda (writer) (funcall row "Writer" (git-ws--writer writer))) (plist-get git-ws--status :writers))
          ,(funcall row "For you" (if (eql (plist-get state :waiting) 0) (git-ws-text "nothing" 'git-ws-quiet)
                                    (git-ws-text (format "%s" (plist-get state :waiting)) 'git-ws-yours))))))
     "\n")))

(defun git-ws--writer (writer)
  "Return what WRITER is doing."
  (concat (git-ws-text (format "%s: %s  " (plist-get writer :name) (plist-get writer :activity)))
          (if-let* ((request (plist-get writer :permission)))
              (git-ws-text (concat "Y answers its request to run " (plist-get request :call)) 'git-ws-yours)
            (git-ws-text (or (plist-get writer :trouble) (plist-get writer :title)) 'git-ws-quiet))))

(defun git-ws--draw (listing status)
  "Draw LISTING, and the STATUS of its workspace."
  (setq git-ws--listing listing git-ws--status (car (append (plist-get status :workspaces) nil)))
  (let (outdated)
    (git-ws-outline-keeping-view
     (lambda () (setq outdated (git-ws-outline-draw (git-ws--top) (plist-get listing :headings)))))
    (mapc #'git-ws--read-detail outdated))
  (git-ws--follow-point))

(defun git-ws--current-p ()
  "Return non-nil if the headings that are drawn are those of the last commit."
  (and (equal (plist-get git-ws--listing :workspace) (git-ws-session-workspace git-ws-session))
       (equal (plist-get git-ws--listing :commit) (plist-get (git-ws-session-state git-ws-session) :commit))))

(defun git-ws--read ()
  "Catch up in the background, if the outline is behind and in sight."
  (when (and git-ws--behind (not git-ws--busy) (get-buffer-window nil t))
    (setq git-ws--behind nil)
    (if (not (git-ws-session-workspace git-ws-session))
        (git-ws--draw nil nil)
      (let ((failed (lambda (problem) (setq git-ws--busy nil) (git-ws-report problem) (git-ws--read)))
            (done (lambda (status listing) (setq git-ws--busy nil) (git-ws--draw listing status) (git-ws--read))))
        (setq git-ws--busy t)
        (git-ws-call git-ws-session "status" nil
                     (lambda (status)
                       (if (git-ws--current-p)
                           (funcall done status git-ws--listing)
                         (git-ws-call git-ws-session "list" '(:acts :false) (apply-partially done status) failed)))
                     failed)))))

(defun git-ws--read-now ()
  "Read the workspace, and return once it is drawn."
  (let ((session (git-ws-session-here)))
    (if (git-ws-session-workspace session)
        (let ((status (git-ws-wait session "status")))
          (git-ws--draw (git-ws-wait session "list" '(:acts :false)) status))
      (git-ws--draw nil nil))
    (git-ws--detail-now)))

(defun git-ws--session-changed (session)
  "Have the outline of SESSION catch up."
  (dolist (buffer (git-ws-session-buffers session))
    (with-current-buffer buffer
      (when (derived-mode-p 'git-ws-outline-mode)
        (setq git-ws--behind t)
        (git-ws--read)))))

(add-hook 'git-ws-changed-functions #'git-ws--session-changed)

(defvar-local git-ws--detailing nil "The heading whose code was last asked for.")

(defun git-ws--read-detail (id)
  "Have the code and the acts of the heading with ID drawn, and do not wait."
  (git-ws-call git-ws-session "show" (list :id id)
               (lambda (detail) (git-ws-outline-detail detail) (git-ws--hint))
               (lambda (problem)
                 ;; If it has been dropped, the next change says so.
                 (unless (equal (plist-get (plist-get problem :data) :reason) "unknown id")
                   (git-ws-report problem)))))

(defun git-ws--detail-now ()
  "Draw the code and the acts of the heading at point."
  (when-let* ((heading (git-ws-outline-heading)))
    (git-ws-outline-detail (git-ws-wait git-ws-session "show" (list :id (plist-get heading :id))))))

(defun git-ws--hint ()
  "Show the keys that fit the heading at point."
  (let ((heading (git-ws-outline-heading)))
    (git-ws-header (apply #'git-ws-keys-hints heading git-ws-command-map
                          (append (if heading '("d" "Diff") '("c" "New subject" "D" "Change")) '("f" "Next" "h" "Keys"))))))

(defun git-ws--follow-point ()
  "Draw what depends on the heading at point."
  (when-let* ((heading (git-ws-outline-heading))
              ((not (or isearch-mode (plist-get heading :summary) (eq heading git-ws--detailing)))))
    (setq git-ws--detailing heading)
    (git-ws--read-detail (plist-get heading :id)))
  (git-ws--hint))

(defun git-ws--go (id)
  "Put point on the heading with ID, and open it."
  (unless (git-ws-outline-find id) (git-ws--read-now))
  (when-let* ((start (git-ws-outline-find id)))
    (goto-char start)
    (git-ws-outline-fold start nil)
    (git-ws--detail-now)
    (dolist (window (get-buffer-window-list nil nil t))
      (set-window-point window (point))
      (unless (pos-visible-in-window-p (1- (next-single-property-change (point) 'git-ws-heading nil (point-max))) window)
        (set-window-start window (point))))))

(defun git-ws--acted (receipt)
  "Draw what RECEIPT has changed, and go on to the next heading."
  (let ((from (plist-get (git-ws-outline-heading) :id))
        (next (plist-get receipt :next)))
    (git-ws-wait-until (lambda () (or (git-ws-session-workspace git-ws-session) (git-ws-session-fault git-ws-session)
                                      (not (plist-get receipt :changed)))))
    (git-ws--read-now)
    (when (and (plist-get receipt :changed) (not (equal (plist-get next :id) from)))
      (when-let* ((start (git-ws-outline-find from)))
        (git-ws-outline-fold start t))
      (cond ((plist-get next :id)
             (git-ws--go (plist-get next :id))
             (when (git-ws-outline-heading) (git-ws-note-shown (git-ws-outline-heading) t)))
            ((plist-get next :all_done) (goto-char (point-min)))))
    (git-ws--hint)))

(defun git-ws--heading-here (action)
  "Return the heading at point, or for an ACTION that edits, the entry there.
A folded heading is opened, and not answered: n and p may be meant to move."
  (let ((heading (git-ws-outline-heading))
        (entry (get-text-property (point) 'git-ws-entry)))
    (cond ((not heading) nil)
          ((and (member action '("yes" "no" "option" "accept")) (git-ws-outline-folded-p (git-ws-outline-start (point))))
           (git-ws--go (plist-get heading :id))
           (user-error "Opened, and not answered.  Press the key again to answer, or f for the next"))
          ((and entry (member action '("reword" "drop")))
           (let ((acts (plist-get (git-ws-wait git-ws-session "acts" (list :id entry)) :acts)))
             (unless (equal (plist-get heading :version)
                            (plist-get (git-ws-wait git-ws-session "show" (list :id entry)) :version))
               (user-error "That has just changed.  Read it again"))
             (git-ws-with heading :id entry :acts acts :version (plist-get (plist-get (aref acts 0) :params) :seen))))
          (t heading))))

(defun git-ws--on-line (act)
  "Return ACT as it is meant on this line or region."
  (pcase-let* ((params (plist-get act :params))
               (`(,first . ,last) (git-ws-region-lines))
               (line (get-text-property first 'git-ws-plan-line))
               (end (get-text-property last 'git-ws-plan-line))
               (quoted (get-text-property first 'git-ws-quote)))
    (prog1 (pcase (plist-get act :action)
             ((and "answer" (guard line))
              (list :name "comment" :ask (format "Comment on line %d" line)
                    :params (append params (list :line line) (and end (> end line) (list :end_line end)))))
             ((and "what" (guard (use-region-p)))
              (git-ws-with act :params (git-ws-with params :text (filter-buffer-substring (region-beginning) (region-end)))))
             ((and (or "answer" "what") (guard (> (length quoted) 0)))
              (git-ws-with act :params (git-ws-with params :on (list :text quoted))))
             (_ act))
      (deactivate-mark))))

(defun git-ws-toggle ()
  "Open or fold the heading at point."
  (interactive nil git-ws-outline-mode)
  (when (git-ws-outline-heading)
    (let ((start (git-ws-outline-start (point))))
      (if (git-ws-outline-folded-p start)
          (git-ws--go (plist-get (git-ws-outline-heading) :id))
        (goto-char start)
        (git-ws-outline-fold start t)))))

(defun git-ws-open (&optional event)
  "Open the code, the link or the proposal at point, or at the mouse EVENT.
Elsewhere in a heading, open its first place."
  (interactive (list last-nonmenu-event) git-ws-outline-mode)
  (when (mouse-event-p event) (mouse-set-point event))
  (let* ((heading (or (git-ws-outline-heading) (user-error "There is no heading here")))
         (here (lambda (property) (get-text-property (line-beginning-position) property)))
         (url (funcall here 'git-ws-url))
         (nth (or (seq-position (plist-get heading :places) (funcall here 'git-ws-place) #'eq) 0)))
    (cond ((funcall here 'git-ws-link) (push-mark nil t) (git-ws--go (funcall here 'git-ws-link)))
          (url (if (string-match-p "\\`https?://" url) (browse-url url) (user-error "That is not a web address")))
          ((and (plist-get heading :proposal) (not (funcall here 'git-ws-place))) (git-ws-diff))
          ((seq-empty-p (plist-get heading :places)) (git-ws-toggle))
          (t (git-ws--detail-now)
             (setq heading (git-ws-outline-heading))
             (git-ws-visit git-ws-session heading
                           (or (nth nth (append (plist-get heading :places) nil)) (user-error "That place has gone")) t)))))

(defun git-ws-show (session id)
  "Show the outline of SESSION, at the heading with ID.
With no ID, a new outline starts at the first thing that waits."
  (let* ((name (git-ws-session-buffer-name session "git-ws"))
         (new (not (get-buffer name))))
    (pop-to-buffer (get-buffer-create name) '((display-buffer-reuse-window display-buffer-same-window)))
    (when new
      (setq default-directory (git-ws-session-top session))
      (let ((org-inhibit-startup t)) (git-ws-outline-mode))
      (setq git-ws-session session))
    (git-ws--read-now)
    (when new (goto-char (point-min)))
    (when-let* ((id (or id (and new git-ws--listing (plist-get (git-ws-wait session "next") :id)))))
      (git-ws--go id))
    (git-ws--hint)))

;;;###autoload
(defun git-ws ()
  "Show the workspace of this repository, at the heading of this line if any."
  (interactive)
  (let ((session (git-ws-session-here)))
    (when (and git-ws-show-in-files (not global-git-ws-mode)) (global-git-ws-mode))
    (git-ws-show session (plist-get (funcall git-ws-heading-function "show") :id))))

(provide 'git-ws)
;;; git-ws.el ends here
