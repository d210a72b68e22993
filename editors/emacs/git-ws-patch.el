;;; git-ws-patch.el --- Files and line numbers in a buffer of git diff  -*- lexical-binding: t -*-

;;; Commentary:

;; diff-mode finds a line's source by looking for files and text.  A subject
;; needs the names and the numbers just as the patch has them.

;;; Code:

(require 'seq)
(require 'subr-x)

(defun git-ws-patch--name (text prefix)
  "Return the path that git wrote as TEXT, without PREFIX."
  (string-remove-prefix prefix (if (string-prefix-p "\"" text)
                                   (decode-coding-string (car (read-from-string text)) 'utf-8) ; C's escapes are Lisp's.
                                 (string-remove-suffix "\t" text))))

(defun git-ws-patch-file ()
  "Return the :path, :old-path, :start and :end of the file at point, or nil."
  (save-excursion
    (end-of-line)
    (when (re-search-backward "^diff --git \\(.*\\)" nil t)
      (let* ((start (point))
             (names (match-string-no-properties 1))
             (end (progn (forward-line) (if (re-search-forward "^diff --git " nil t) (match-beginning 0) (point-max))))
             (moved (lambda (way)
                      (goto-char start)
                      (and (re-search-forward (format "^\\(?:rename\\|copy\\) %s \\(.*\\)" way) end t)
                           (git-ws-patch--name (match-string-no-properties 1) ""))))
             ;; Unless it has moved, the line names it twice.
             (path (or (funcall moved "to") (git-ws-patch--name (substring names 0 (/ (length names) 2)) "a/"))))
        (list :path path :old-path (or (funcall moved "from") "") :start start :end end)))))

(defun git-ws-patch-files ()
  "Return the path and the start of each file."
  (save-excursion
    (goto-char (point-min))
    (let (files)
      (while (re-search-forward "^diff --git " nil t)
        (let ((file (git-ws-patch-file)))
          (push (cons (plist-get file :path) (plist-get file :start)) files)))
      (nreverse files))))

(defun git-ws-patch-lines (file)
  "Return the start of each line of code in FILE, with its :old, :new and :text."
  (save-excursion
    (goto-char (plist-get file :start))
    (let (lines old new)
      (while (< (point) (plist-get file :end))
        (cond ((looking-at "@@ -\\([0-9]+\\)[0-9,]* \\+\\([0-9]+\\)")
               (setq old (string-to-number (match-string 1)) new (string-to-number (match-string 2))))
              ((and old (memq (char-after) '(?\s ?+ ?-)))
               (push `(,(point)
                       ,@(and (/= (char-after) ?+) (list :old (prog1 old (setq old (1+ old)))))
                       ,@(and (/= (char-after) ?-) (list :new (prog1 new (setq new (1+ new)))))
                       :text ,(string-remove-suffix "\r" (buffer-substring-no-properties (1+ (point)) (line-end-position))))
                     lines)))
        (forward-line))
      (nreverse lines))))

(defun git-ws-patch-find (path number)
  "Return the start of line NUMBER of PATH on the new side, or else of that file."
  (when-let* ((start (cdr (assoc path (git-ws-patch-files)))))
    (or (car (seq-find (lambda (line) (eql (plist-get (cdr line) :new) number))
                       (git-ws-patch-lines (save-excursion (goto-char start) (git-ws-patch-file)))))
        start)))

(defun git-ws-patch-line-near (side)
  "Return the number on SIDE, :old or :new, of the line that is nearest to point."
  (let ((lines (seq-filter (lambda (line) (plist-get (cdr line) side)) (git-ws-patch-lines (git-ws-patch-file))))
        (here (line-beginning-position)))
    (or (plist-get (cdr (or (seq-find (lambda (line) (>= (car line) here)) lines) (car (last lines)))) side) 1)))

(provide 'git-ws-patch)
;;; git-ws-patch.el ends here
