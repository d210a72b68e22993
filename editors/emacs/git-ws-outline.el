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

(defvar-local git-ws-outline--listed nil "Each heading as it was last listed, by id.")

(defvar git-ws-outline--ids (obarray-make 1021)
  "The ids as symbols, which Emacs can search text properties for.")

(defvar git-ws-outline--syntax nil
  "Org's types of link, and a regexp for those and all else that it could run.")

(defun git-ws-outline--syntax ()
  "Return a regexp for what Org could run in a headline."
  (unless (eq (car git-ws-outline--syntax) org-link-parameters)
    (setq git-ws-outline--syntax
          (cons org-link-parameters
                (concat "\\[\\[\\|{{\\|%%\\|@@\\|\\(?:src\\|call\\)_\\|" (regexp-opt (org-link-types)) ":"))))
  (cdr git-ws-outline--syntax))

(defun git-ws-outline--title (stars text)
  "Return a headline with STARS and TEXT."
  (let ((syntax (git-ws-outline--syntax))
        (case-fold-search t)
        (from 0))
    (while (string-match syntax text from)
      (setq from (match-end 0) ; which becomes the match's last character, and may begin another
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
                    (git-ws-text-details heading (lambda (id) (plist-get (gethash id git-ws-outline--listed) :title)))))
           (mapconcat (lambda (entry)
                        (propertize (concat (git-ws-outline--title "**" (git-ws-text-entry entry heading))
                                            (git-ws-outline-lines (git-ws-text-said entry) " "))
                                    'git-ws-entry (plist-get entry :id)))
                      (plist-get heading :thread) ""))
   'git-ws-heading heading 'git-ws-id (intern (plist-get heading :id) git-ws-outline--ids)))

(defun git-ws-outline-heading (&optional position)
  "Return the heading that is drawn at POSITION or point."
  (get-text-property (or position (point)) 'git-ws-heading))

(defun git-ws-outline--end (position)
  "Return the end of the heading at POSITION."
  (next-single-property-change position 'git-ws-heading nil (point-max)))

(defun git-ws-outline-start (position)
  "Return the start of the heading at POSITION."
  (previous-single-property-change (git-ws-outline--end position) 'git-ws-heading nil (point-min)))

(defun git-ws-outline-find (id)
  "Return the start of the heading with ID, or nil."
  (when-let* ((symbol (and id (intern-soft id git-ws-outline--ids))))
    (text-property-any (point-min) (point-max) 'git-ws-id symbol)))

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

(defun git-ws-outline--part (start entry)
  "Return where ENTRY begins in the heading at START, or else START."
  (or (and entry (cl-loop with end = (git-ws-outline--end start)
                          for at = start then (next-single-property-change at 'git-ws-entry nil end) while (< at end)
                          when (equal (get-text-property at 'git-ws-entry) entry) return at))
      start))

(defun git-ws-outline--spot (position)
  "Return POSITION as a heading's id, an entry's, a line of that, and a column."
  (save-excursion
    (goto-char position)
    (let ((entry (get-text-property position 'git-ws-entry)))
      (list (plist-get (git-ws-outline-heading) :id) entry
            (count-lines (git-ws-outline--part (git-ws-outline-start position) entry) (line-beginning-position))
            (- position (line-beginning-position))
            (and (eobp) (not (bobp)))))))

(defun git-ws-outline--position (spot)
  "Return where SPOT is now, or nil if its heading has gone."
  (pcase-let* ((`(,id ,entry ,line ,column ,at-end) spot)
               (start (if id (git-ws-outline-find id) (point-min))))
    (cond (at-end (point-max))
          (start (save-excursion
                   (goto-char (git-ws-outline--part start entry))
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
          (gc-cons-threshold (max gc-cons-threshold git-ws-rpc-garbage))
          (inhibit-modification-hooks t)
          (inhibit-read-only t))
      (funcall function)
      (set-buffer-modified-p nil)
      (let ((now (git-ws-outline--position here)))
        (goto-char (or now (git-ws-outline-start (min old (point-max)))))
        (when (and (not now) (git-ws-outline-heading))
          (git-ws-note-shown (git-ws-outline-heading) t))
        (when marked (set-marker (mark-marker) (or (git-ws-outline--position marked) (point))))
        (pcase-dolist (`(,window ,start ,point) windows)
          (set-window-point window (or (git-ws-outline--position point) (point)))
          (when-let* ((start (and (not (nth 4 start)) (git-ws-outline--position start))))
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
  "Make the outline that of HEADINGS, under the text TOP.
Return the ids of the open ones that have changed, whose details are to be
read again.  Until then they stay as they are, with point on its line."
  (let ((left (make-hash-table :test #'equal))
        outdated)
    (setq git-ws-outline--listed (make-hash-table :test #'equal))
    (seq-doseq (heading headings)
      (puthash (plist-get heading :id) t left)
      (puthash (plist-get heading :id) heading git-ws-outline--listed))
    (goto-char (point-min))
    (unless (git-ws-outline-heading) (delete-region (point) (git-ws-outline--end (point))))
    (insert top)
    (seq-doseq (heading headings)
      (while (not (or (eobp) (gethash (plist-get (git-ws-outline-heading) :id) left)))
        (delete-region (point) (git-ws-outline--end (point))))
      (let* ((id (plist-get heading :id))
             (drawn (git-ws-outline-heading))
             (same (equal heading (or (plist-get drawn :summary) drawn)))
             (start (if (equal id (plist-get drawn :id)) (point) (git-ws-outline-find id)))
             (open (and (not same) start (not (git-ws-outline-folded-p start)))))
        (when open (push id outdated))
        (if (or same (and open (= start (point))))
            (goto-char (git-ws-outline--end (point)))
          (git-ws-outline-put heading open))
        (remhash id left)))
    (delete-region (point) (point-max))
    outdated))

(defun git-ws-outline-detail (detail)
  "Draw DETAIL, which has code and acts, in place of its heading."
  (when-let* ((id (plist-get detail :id))
              (start (git-ws-outline-find id)))
    (git-ws-outline-keeping-view
     (lambda ()
       (goto-char start)
       (git-ws-outline-put (git-ws-with detail :summary (gethash id git-ws-outline--listed))
                           (not (git-ws-outline-folded-p start)))))))

(provide 'git-ws-outline)
;;; git-ws-outline.el ends here
