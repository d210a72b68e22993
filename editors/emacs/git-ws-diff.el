;;; git-ws-diff.el --- Changes and proposals in diff-mode  -*- lexical-binding: t -*-

;;; Commentary:

;; A diff stays as it was read until you refresh it, and an act on it names
;; the version that it was read at.

;;; Code:

(require 'diff-mode)
(require 'git-ws-file)
(require 'git-ws-patch)

(defvar-local git-ws-diff--heading nil "The heading that this diff is about, or nil.")
(defvar-local git-ws-diff--scope nil "The key of the parameter that chose this diff, or nil.")
(defvar-local git-ws-diff--change nil "The result that this diff came in, without its patch.")
(defvar-local git-ws-diff--files nil "The files of the change under review, as they were drawn.")
(defvar-local git-ws-diff--marked nil "The paths that are viewed, or left out of a proposal.")

(defvar git-ws-diff--own-map
  (let ((map (make-sparse-keymap)))
    (dolist (key '("y" "r" "?" "t" "m" "c" "u" "!" "U" "L" "." ";" "h" "D"))
      (define-key map key (lookup-key git-ws-command-map key)))
    (pcase-dolist (`(,key . ,command)
                   '(("C-c C-k" . git-ws-no) ("RET" . git-ws-diff-visit) ("o" . git-ws-diff-visit)
                     ("f" . diff-hunk-next) ("b" . diff-hunk-prev) ("]" . diff-file-next) ("[" . diff-file-prev)
                     ("s" . git-ws-diff-scope) ("i" . git-ws-diff-leave-out) ("x" . git-ws-diff-viewed)
                     ("k" . undefined) ("K" . undefined) ("R" . git-ws-answer)))
      (define-key map (kbd key) command))
    (define-key map [remap diff-goto-source] #'git-ws-diff-visit)
    map)
  "The keys that differ from those of `diff-mode', where n and p move.")

(defvar git-ws-diff-mode-map
  (let ((map (copy-keymap git-ws-diff--own-map)))
    (define-key map (kbd git-ws-prefix) git-ws-file-map)
    map))

(define-derived-mode git-ws-diff-mode diff-mode "git-ws diff"
  "Read a change or a proposal, and act on it.

\\{git-ws-diff-mode-map}"
  :interactive nil
  (setq buffer-read-only t buffer-undo-list t)
  ;; To colour a hunk, diff-mode would obey a mode line or local variables in it.
  (setq-local diff-font-lock-syntax nil
              revert-buffer-function (lambda (&rest _) (git-ws-diff--load git-ws-diff--scope t)))
  ;; The keys of a read-only diff come before those of a major mode.
  (push (cons 'git-ws-session git-ws-diff--own-map) minor-mode-overriding-map-alist)
  (setq git-ws-heading-function (lambda (action) (or git-ws-diff--heading (git-ws-file-heading action)))
        git-ws-act-function #'git-ws-diff--with-files
        git-ws-selection-function #'git-ws-diff--selection)
  (add-hook 'git-ws-acted-functions #'git-ws-diff--acted nil t)
  (add-hook 'kill-buffer-hook #'git-ws-session-leave nil t))

(defun git-ws-diff--scopes (heading)
  "Return the diffs that HEADING has, the likeliest first."
  (let ((change (and (or (plist-get heading :proposal) (> (length (plist-get heading :revspec)) 0)) '(:id)))
        (done (append (and (plist-get heading :work) '(:work)) (and (> (length (plist-get heading :places)) 0) '(:since)))))
    (append (and (equal (plist-get heading :state) "CLOSING") (not (plist-get heading :proposal)) done)
            (or change '(:review)) done
            (and change (not (plist-get heading :proposal)) '(:as_asked)))))

(defun git-ws-diff--proposal-p ()
  "Return non-nil if this diff is a proposal."
  (and (eq git-ws-diff--scope :id) (plist-get git-ws-diff--heading :proposal)))

(defun git-ws-diff--load (scope &optional afresh)
  "Read and draw the diff of SCOPE.  With AFRESH, read its heading again."
  (let* ((session (git-ws-session-here))
         (id (plist-get git-ws-diff--heading :id))
         (heading (if (and id afresh) (git-ws-wait session "show" (list :id id)) git-ws-diff--heading))
         ;; Read before the patch, so that no mark is on a later file than was seen.
         (files (and (eq scope :review) (plist-get (git-ws-wait session "review") :files)))
         (diff (git-ws-wait session "diff" (pcase scope (:review '(:review t)) (:id (list :id id)) (_ (list :id id scope t)))))
         (line (if (eq scope git-ws-diff--scope) (line-number-at-pos) 1))
         (inhibit-read-only t))
    (remove-overlays)
    (erase-buffer)
    (insert (plist-get diff :patch))
    (set-buffer-modified-p nil)
    (goto-char (point-min))
    (forward-line (1- line))
    (setq git-ws-diff--heading heading git-ws-diff--scope scope git-ws-diff--files files
          git-ws-diff--change (git-ws-with diff :patch nil) git-ws-file--overlays nil
          git-ws-proposal-shown (and (git-ws-diff--proposal-p) id)
          git-ws-diff--marked (if (git-ws-diff--proposal-p) git-ws-diff--marked
                                (cl-loop for file across (or files [])
                                         when (equal (plist-get file :viewed) "yes") collect (plist-get file :path))))
    (git-ws-diff--draw)
    (git-ws-diff--draw-threads)))

(defun git-ws-diff--draw ()
  "Draw the header line, the heading, and what is said of each file."
  (let* ((heading git-ws-diff--heading)
         (revspec (plist-get git-ws-diff--change :revspec))
         (notes (append (and heading (git-ws-compose-context heading))
                        (seq-map (lambda (note) (git-ws-text note 'git-ws-quiet))
                                 (append (plist-get git-ws-diff--change :notes)
                                         (delq nil (list (plist-get git-ws-diff--change :note)
                                                         (and (= (buffer-size) 0) "Nothing has changed."))))))))
    (git-ws-header
     (concat (git-ws-text (pcase git-ws-diff--scope
                            (:work "The work") (:since "Since it was asked") (:as_asked (concat revspec " as asked"))
                            (_ (if (git-ws-diff--proposal-p) "Proposal" revspec)))
                          'git-ws-title)
             "  " (apply #'git-ws-keys-hints heading git-ws-diff--own-map
                         (append '("c" "Comment")
                                 (cond ((git-ws-diff--proposal-p) '("i" "Leave out"))
                                       (git-ws-diff--files '("x" "Viewed")))
                                 (and heading '("s" "Other diff"))))))
    (remove-overlays nil nil 'git-ws-diff t)
    (git-ws-diff--overlay (point-min) 'before-string (and notes (concat (string-join notes "\n") "\n\n")))
    (pcase-dolist (`(,path . ,start) (git-ws-patch-files))
      (when (member path git-ws-diff--marked)
        (git-ws-diff--overlay start 'after-string (if (git-ws-diff--proposal-p) (git-ws-text "[left out] " 'git-ws-yours)
                                                    (git-ws-text "[viewed] " 'git-ws-finished)))))))

(defun git-ws-diff--overlay (position property text)
  "Show TEXT at POSITION, as the overlay PROPERTY."
  (let ((overlay (make-overlay position position)))
    (overlay-put overlay 'git-ws-diff t)
    (overlay-put overlay property text)))

(defun git-ws-diff--draw-threads ()
  "Draw the open headings in the change under review, if its lines are today's."
  (when (and (not git-ws-diff--heading) (git-ws-session-workspace git-ws-session)
             (equal (plist-get git-ws-diff--change :tip) "worktree"))
    (let ((tick (buffer-chars-modified-tick)))
      (dolist (path (seq-map (lambda (file) (plist-get file :path))
                             (seq-filter (lambda (file) (> (plist-get file :threads) 0)) git-ws-diff--files)))
        (git-ws-call git-ws-session "places" (list :path path)
                     (lambda (result)
                       (when (eql tick (buffer-chars-modified-tick))
                         (seq-doseq (placed (plist-get result :places))
                           (when-let* ((start (git-ws-patch-find path (plist-get placed :end_line))))
                             (git-ws-file-draw placed start (save-excursion (goto-char start) (line-beginning-position 2))))))))))))

(defun git-ws-diff--acted (receipt)
  "Close the diff if RECEIPT has dealt with its heading, or else refresh it."
  (let ((id (plist-get git-ws-diff--heading :id))
        (next (plist-get receipt :next)))
    (cond ((not id) (when (plist-get receipt :changed) (revert-buffer)))
          ((and (plist-get receipt :changed) (not (equal (plist-get next :id) id))
                (not (equal (plist-get next :id) (plist-get receipt :id))))
           (quit-windows-on (current-buffer) t)))))

(defun git-ws-diff-open (session heading)
  "Show the diff of HEADING in SESSION or, with none, the change under review."
  (let ((buffer (get-buffer-create (git-ws-session-buffer-name session "git-ws diff"))))
    (with-current-buffer buffer
      (git-ws-diff-mode)
      (setq git-ws-session session default-directory (git-ws-session-top session) git-ws-diff--heading heading)
      (git-ws-diff--load (car (git-ws-diff--scopes heading)) t))
    (pop-to-buffer buffer)))

;;;###autoload
(defun git-ws-review ()
  "Show the change under review."
  (interactive)
  (git-ws-diff-open (git-ws-session-here) nil))

;;;###autoload
(defun git-ws-diff ()
  "Show the change, the proposal or the work of the heading at point.
With no heading here, show the change under review."
  (interactive)
  (let ((heading (funcall git-ws-heading-function "diff"))
        (place (get-text-property (line-beginning-position) 'git-ws-place)))
    (git-ws-diff-open (git-ws-session-here) heading)
    (when-let* ((now (plist-get place :now))
                (start (git-ws-patch-find (plist-get now :path) (plist-get now :line))))
      (goto-char start))))

(defun git-ws-diff-scope ()
  "Show the next diff of this heading: its change, its work, or what is new."
  (interactive nil git-ws-diff-mode)
  (let ((scopes (delete-dups (copy-sequence (git-ws-diff--scopes git-ws-diff--heading)))))
    (setq git-ws-diff--marked nil)
    (git-ws-diff--load (or (cadr (memq git-ws-diff--scope scopes)) (car scopes)) t)))

(defun git-ws-diff--path ()
  "Return the path of the file at point."
  (or (plist-get (git-ws-patch-file) :path) (user-error "There is no file here")))

(defun git-ws-diff-visit ()
  "Open the file at this line."
  (interactive nil git-ws-diff-mode)
  (git-ws-session-visit git-ws-session (git-ws-diff--path)
                        (git-ws-patch-line-near (if (git-ws-diff--proposal-p) :old :new)) t))

(defun git-ws-diff--toggle (path)
  "Mark PATH, or unmark it."
  (setq git-ws-diff--marked (if (member path git-ws-diff--marked) (remove path git-ws-diff--marked) (cons path git-ws-diff--marked)))
  (git-ws-diff--draw))

(defun git-ws-diff-leave-out ()
  "Leave this file out when the proposal is applied, or include it again."
  (interactive nil git-ws-diff-mode)
  (unless (git-ws-diff--proposal-p) (user-error "This is not a proposal"))
  (git-ws-diff--toggle (git-ws-diff--path)))

(defun git-ws-diff--with-files (act)
  "Return ACT with the files to apply, if any are left out."
  (if (and (git-ws-diff--proposal-p) git-ws-diff--marked (equal (plist-get act :name) "apply"))
      (git-ws-with act :params (git-ws-with (plist-get act :params)
                                            :only (vconcat (seq-difference (mapcar #'car (git-ws-patch-files)) git-ws-diff--marked))))
    act))

(defun git-ws-diff-viewed ()
  "Mark this file as viewed and go to the next that is not, or unmark it."
  (interactive nil git-ws-diff-mode)
  (let* ((path (git-ws-diff--path))
         (undo (and (member path git-ws-diff--marked) t))
         (file (or (seq-find (lambda (file) (equal (plist-get file :path) path)) git-ws-diff--files)
                   (user-error "Files are marked in the change under review, which D shows")))
         (receipt (git-ws-wait (git-ws-session-here) "viewed" (list :files (vector (plist-get file :drawn)) :undo undo))))
    (git-ws-diff--toggle path)
    (when-let* (((not undo))
                (next (seq-find (lambda (file) (and (> (cdr file) (point)) (not (member (car file) git-ws-diff--marked))))
                                (git-ws-patch-files))))
      (goto-char (cdr next)))
    (message "%s" (git-ws-text (plist-get receipt :said)))))

(defun git-ws-diff--selection ()
  "Return the lines that are picked in this diff, as they are drawn."
  (pcase-let* ((`(,first . ,last) (git-ws-region-lines))
               (file (save-excursion (goto-char first) (git-ws-patch-file)))
               (lines (and file (git-ws-patch-lines file)))
               (part (lambda (test) (mapcar #'cdr (seq-filter (lambda (line) (funcall test (car line))) lines))))
               (picked (funcall part (lambda (start) (<= first start last))))
               (change git-ws-diff--change))
    (when file
      (when (>= last (plist-get file :end)) (user-error "Pick lines of one file"))
      (cl-list* (list :code `(:path ,(plist-get file :path) :old_path ,(plist-get file :old-path)
                              ,@(cond ((git-ws-diff--proposal-p) '(:side "proposed"))
                                      ((memq git-ws-diff--scope '(:id :review :as_asked))
                                       `(:change (:Revspec ,(plist-get change :revspec) :Base ,(plist-get change :base)
                                                  :Tip ,(plist-get change :tip)))))
                              ,@(and picked `(:before ,(vconcat (last (funcall part (lambda (start) (< start first))) 12))
                                              :lines ,(vconcat picked)
                                              :after ,(vconcat (seq-take (funcall part (lambda (start) (> start last))) 12))))))
                (git-ws-text (plist-get file :path) 'link)
                (mapcar (lambda (line) (git-ws-text (plist-get line :text))) picked)))))

(provide 'git-ws-diff)
;;; git-ws-diff.el ends here
