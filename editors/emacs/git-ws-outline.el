;;; git-ws-outline.el --- Keep an Org outline in step with some headings  -*- lexical-binding: t -*-

;;; Commentary:

;; Only the headings that have changed are drawn again, and point, the
;; windows and the folds stay with their headings.
;;
;; Org can run what is in a buffer, so stored text is never Org syntax here.
;; Every line of a body is a fixed-width line, in which Org reads nothing,
;; and in a title a hidden zero-width space breaks whatever could be run.

;;; Code:

(require 'git-ws-act)
(require 'org)

(defvar-local git-ws-outline--titles nil "The title of each heading, by id.")

(defun git-ws-outline--title (stars text)
  "Return a headline with STARS and TEXT."
  (let ((syntax (concat "\\[\\[\\|{{\\|%%\\|@@\\|\\(?:src\\|call\\)_\\|" (regexp-opt (org-link-types)) ":"))
        (case-fold-search t)
        (from 0))
    (while (string-match syntax text from)
      (setq from (match-end 0)
            text (concat (substring text 0 (1- from)) (propertize "\u200b" 'display "") (substring text (1- from)))))
    (concat (git-ws-text stars 'git-ws-quiet) " " text "\n")))

(defun git-ws-outline-lines (lines &optional indent)
  "Return LINES as text that means nothing to Org, after INDENT."
  (mapconcat (lambda (line)
               (let ((drawn (concat (propertize ":" 'display " ") " " indent line "\n")))
                 ;; What a line stands for holds from its first column.
                 (dolist (property '(git-ws-place git-ws-link git-ws-url git-ws-option git-ws-plan-line git-ws-quote git-ws-diff))
                   (when-let* ((value (and (> (length line) 0) (get-text-property (1- (length line)) property line))))
                     (put-text-property 0 (length drawn) property value drawn)))
                 (propertize drawn 'wrap-prefix "    ")))
             lines ""))

(defun git-ws-outline-plain (text)
  "Return TEXT of the outline as it is stored."
  (replace-regexp-in-string "^: \\|\u200b" "" (substring-no-properties text) t t))

(defun git-ws-outline--text (heading)
  "Return the subtree of HEADING."
  (propertize
   (concat (git-ws-outline--title
            "*" (concat (git-ws-text-title heading t)
                        (and (> (length (plist-get heading :places)) 0)
                             (git-ws-text (concat "  " (plist-get (aref (plist-get heading :places) 0) :path)) 'git-ws-quiet))
                        (git-ws-text-marks heading)))
           (git-ws-outline-lines
            (append (git-ws-text-body heading)
                    (git-ws-text-details heading (lambda (id) (gethash id git-ws-outline--titles)))))
           (mapconcat (lambda (entry)
                        (propertize (concat (git-ws-outline--title "**" (git-ws-text-entry entry heading))
                                            (git-ws-outline-lines (git-ws-text-words (plist-get entry :body)) " "))
                                    'git-ws-entry (plist-get entry :id)))
                      (plist-get heading :thread) ""))
   'git-ws-heading heading))

(defun git-ws-outline-heading (&optional position)
  "Return the heading that is drawn at POSITION or point."
  (get-text-property (or position (point)) 'git-ws-heading))

(defun git-ws-outline--end (position)
  "Return the end of the heading at POSITION."
  (next-single-property-change position 'git-ws-heading nil (point-max)))

(defun git-ws-outline-start (position)
  "Return the start of the heading at POSITION."
  (previous-single-property-change (git-ws-outline--end position) 'git-ws-heading nil (point-min)))

(defun git-ws-outline-starts ()
  "Return the id and the start of each heading."
  (cl-loop for start = (point-min) then (git-ws-outline--end start) while (< start (point-max))
           when (git-ws-outline-heading start) collect (cons (plist-get (git-ws-outline-heading start) :id) start)))

(defun git-ws-outline--body (start)
  "Return where what can be folded of the heading at START begins and ends."
  (cons (save-excursion (goto-char start) (line-end-position)) (1- (git-ws-outline--end start))))

(defun git-ws-outline-folded-p (start)
  "Return non-nil if some of the heading at START is out of sight."
  (invisible-p (car (git-ws-outline--body start))))

(defun git-ws-outline-fold (start fold)
  "Hide the body of the heading at START or, if FOLD is nil, show it."
  (pcase-let ((`(,from . ,to) (git-ws-outline--body start)))
    (when (< from to)
      (funcall (if (fboundp 'org-fold-region) 'org-fold-region 'org-flag-region) from to fold 'outline))))

(defun git-ws-outline--spot (position)
  "Return POSITION as the id of its heading, a line of that, and a column."
  (save-excursion
    (goto-char position)
    (list (plist-get (git-ws-outline-heading) :id)
          (count-lines (git-ws-outline-start position) (line-beginning-position))
          (- position (line-beginning-position))
          (eobp))))

(defun git-ws-outline--position (spot starts)
  "Return where SPOT is now, or nil if its heading has gone.
STARTS is from `git-ws-outline-starts'."
  (pcase-let* ((`(,id ,line ,column ,at-end) spot)
               (start (if id (cdr (assoc id starts)) (point-min))))
    (cond (at-end (point-max))
          (start (save-excursion
                   (goto-char start)
                   (forward-line line)
                   (goto-char (max start (min (point) (1- (git-ws-outline--end start)))))
                   (min (+ (line-beginning-position) column) (line-end-position)))))))

(defun git-ws-outline-keeping-view (function)
  "Call FUNCTION, which draws, and keep point and the windows on their headings.
Where a heading has gone, the one that takes its place counts as just shown."
  (save-restriction
    (widen)
    (let ((here (git-ws-outline--spot (point)))
          (marked (and (mark t) (git-ws-outline--spot (mark t))))
          (old (point))
          (windows (mapcar (lambda (window) (list window (git-ws-outline--spot (window-start window))
                                                  (git-ws-outline--spot (window-point window))))
                           (get-buffer-window-list nil nil t)))
          (deactivate-mark nil)
          (inhibit-read-only t))
      (funcall function)
      (set-buffer-modified-p nil)
      (let* ((starts (git-ws-outline-starts))
             (now (git-ws-outline--position here starts)))
        (goto-char (or now (git-ws-outline-start (min old (point-max)))))
        (when (and (not now) (git-ws-outline-heading))
          (git-ws-note-shown (git-ws-outline-heading) t))
        (when marked (set-marker (mark-marker) (or (git-ws-outline--position marked starts) (point))))
        (pcase-dolist (`(,window ,start ,point) windows)
          (set-window-point window (or (git-ws-outline--position point starts) (point)))
          (when-let* ((start (and (not (nth 3 start)) (git-ws-outline--position start starts))))
            (set-window-start window start t)))))))

(defun git-ws-outline-put (heading open)
  "Draw HEADING at point, in place of itself if it is there, and maybe OPEN."
  (let ((start (point))
        (end (if (equal (plist-get (git-ws-outline-heading) :id) (plist-get heading :id)) (git-ws-outline--end (point)) (point))))
    (git-ws-note-shown heading)
    (delete-region start end)
    (insert (git-ws-outline--text heading))
    (git-ws-outline-fold start (not open))))

(defun git-ws-outline-draw (top headings)
  "Make the outline that of HEADINGS, under the text TOP."
  (let ((open (make-hash-table :test #'equal))
        (left (make-hash-table :test #'equal)))
    (pcase-dolist (`(,id . ,start) (git-ws-outline-starts))
      (puthash id (not (git-ws-outline-folded-p start)) open))
    (setq git-ws-outline--titles (make-hash-table :test #'equal))
    (seq-doseq (heading headings)
      (puthash (plist-get heading :id) t left)
      (puthash (plist-get heading :id) (plist-get heading :title) git-ws-outline--titles))
    (goto-char (point-min))
    (unless (git-ws-outline-heading) (delete-region (point) (git-ws-outline--end (point))))
    (insert top)
    (seq-doseq (heading headings)
      (while (not (or (eobp) (gethash (plist-get (git-ws-outline-heading) :id) left)))
        (delete-region (point) (git-ws-outline--end (point))))
      (let ((drawn (git-ws-outline-heading)))
        (if (equal heading (or (plist-get drawn :summary) drawn))
            (goto-char (git-ws-outline--end (point)))
          (git-ws-outline-put heading (gethash (plist-get heading :id) open))))
      (remhash (plist-get heading :id) left))
    (delete-region (point) (point-max))))

(provide 'git-ws-outline)
;;; git-ws-outline.el ends here
