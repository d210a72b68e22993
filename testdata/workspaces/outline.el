;;; outline.el --- Print what Org's own parser finds in a file  -*- lexical-binding: t -*-

;; Prints LEVEL|STATE|PRIORITY|TAGS|ID for each heading, and a "live:" line for
;; whatever is more than text.  The file is only parsed, never visited.

(require 'org)
(require 'org-element)

(defun outline-live (what)
  (princ (format "live: %s\n" what)))

(defun outline-print (node)
  (let ((get (lambda (key) (org-element-property key node))))
    (pcase (org-element-type node)
      ('headline
       (princ (format "%d|%s|%s|%s|%s\n"
                      (funcall get :level)
                      (or (funcall get :todo-keyword) "")
                      (if (funcall get :priority) (string (funcall get :priority)) "")
                      (string-join (funcall get :tags) ":")
                      (or (funcall get :ID) "")))
       (when (funcall get :commentedp) (outline-live "comment")))
      ('link
       (when (member (downcase (funcall get :type)) '("elisp" "shell"))
         (outline-live (funcall get :type))))
      ('keyword
       (when (org-element-lineage node '(headline)) (outline-live "keyword")))
      ('timestamp
       (when (eq (funcall get :type) 'diary) (outline-live "diary")))
      (type (outline-live type)))))

(with-temp-buffer
  (let ((coding-system-for-read 'utf-8))
    (insert-file-contents (pop command-line-args-left)))
  (let ((org-inhibit-startup t)) (org-mode))
  (org-element-map (org-element-parse-buffer)
      '(headline link keyword timestamp babel-call inline-babel-call inline-src-block
                 macro export-snippet diary-sexp drawer planning)
    #'outline-print)
  (goto-char (point-min))
  (when (let ((case-fold-search t))
          (or (save-excursion (search-forward "-*-" (line-end-position) t))
              (search-forward "Local Variables:" nil t)))
    (outline-live "file variables")))
