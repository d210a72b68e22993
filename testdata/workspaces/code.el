;;; code.el --- Print the code that Org's own parser finds in a file  -*- lexical-binding: t -*-

(require 'org)
(require 'org-element)

(with-temp-buffer
  (insert-file-contents (pop command-line-args-left))
  (let ((org-inhibit-startup t)) (org-mode))
  (org-element-map (org-element-parse-buffer) 'src-block
    (lambda (block) (princ (org-element-property :value block)))))
