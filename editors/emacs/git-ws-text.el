;;; git-ws-text.el --- A heading as lines of text  -*- lexical-binding: t -*-

;;; Commentary:

;; The outline, file buffers, diffs and the compose buffer all draw these
;; lines.  Text properties say what a line stands for:
;;
;;   git-ws-place      a place
;;   git-ws-link       the id of another heading
;;   git-ws-url        a web address
;;   git-ws-option     the number of an option
;;   git-ws-plan-line  the number of a line of a plan
;;   git-ws-diff       a change that can be opened
;;   git-ws-quote      the words that an answer given there quotes

;;; Code:

(require 'cl-lib)
(require 'diff-mode)
(require 'seq)
(require 'subr-x)

(defgroup git-ws nil
  "Questions and answers with a coding agent, pinned to code."
  :group 'tools)

(defface git-ws-yours '((t :inherit warning))
  "What waits on you.")
(defface git-ws-finished '((t :inherit success))
  "A question that a writer has finished.")
(defface git-ws-theirs '((t :inherit font-lock-type-face))
  "What waits on a writer.")
(defface git-ws-quiet '((t :inherit shadow))
  "What waits on nobody, and remarks beside a title.")
(defface git-ws-title '((t :inherit bold))
  "The title of a heading.")
(defface git-ws-label '((t :inherit font-lock-keyword-face))
  "A speaker, an option's number, or the word that a bullet opens on.")
(defface git-ws-key '((t :inherit bold))
  "A key in a line of hints.")
(defface git-ws-thread '((((min-colors 88) (background light)) :background "grey93" :extend t)
                         (((min-colors 88) (background dark)) :background "grey20" :extend t))
  "A heading that is drawn among the lines of a file.")

(defun git-ws-text (text &optional face &rest properties)
  "Return stored TEXT as one line, in FACE and with PROPERTIES.
Characters that would break the line or reorder it are spelled out."
  (apply #'propertize
         (replace-regexp-in-string "[\0-\10\n-\37\u202a-\u202e\u2066-\u2069]"
                                   (lambda (char) (format "\\x%02x" (aref char 0)))
                                   (or text "") t t)
         (append (and face (list 'face face 'font-lock-face face)) properties)))

(defun git-ws-text--line (properties &rest parts)
  "Give PROPERTIES to the line that is made of PARTS."
  (apply #'propertize (apply #'concat parts) properties))

(defun git-ws-text-face (heading)
  "Return the face of HEADING, by whom it waits on."
  (cond ((equal (plist-get heading :state) "CLOSING") 'git-ws-finished)
        ((plist-get heading :mine) 'git-ws-yours)
        ((member (plist-get heading :state) '("TODO" "WORKING")) 'git-ws-theirs)
        (t 'git-ws-quiet)))

(defun git-ws-text-title (heading &optional align)
  "Return the state, the priority and the title of HEADING.
With ALIGN, every state takes the same room."
  (let ((face (git-ws-text-face heading))
        (priority (plist-get heading :priority)))
    (concat (git-ws-text (format (if align "%-8s" "%s") (plist-get heading :label)) face)
            " "
            (and (> (length priority) 0) (git-ws-text (format "[#%s] " priority) 'git-ws-label))
            (git-ws-text (plist-get heading :title) (if (eq face 'git-ws-quiet) face 'git-ws-title)))))

(defun git-ws-text-marks (heading)
  "Return what the state of HEADING does not say, to follow its title."
  (let ((marks (append (plist-get heading :marks)
                       (cl-loop for (name value) on (plist-get heading :fields) by #'cddr
                                when value collect (format "%s=%s" (substring (symbol-name name) 1) value)))))
    (and marks (git-ws-text (concat "  " (string-join marks " · ")) 'git-ws-quiet))))

(defun git-ws-text-words (lines)
  "Return LINES of a body, with the word that a bullet opens on set off."
  (seq-map (lambda (line)
             (git-ws-text--line (list 'git-ws-quote line)
                                (if (string-match "\\`\\([[:alpha:] ]+\\) :: " line)
                                    (let ((label (match-string 1 line)) (rest (substring line (match-end 0))))
                                      (concat (git-ws-text label 'git-ws-label) "  " (git-ws-text rest)))
                                  (git-ws-text line))))
           lines))

(defun git-ws-text-said (part)
  "Return the lines under the title of PART, a heading or an entry.
They end in its custom properties and drawers, which accepting it covers too."
  (append (git-ws-text-words (plist-get part :body))
          (seq-map (lambda (line) (git-ws-text line 'git-ws-quiet)) (plist-get part :other))))

(defun git-ws-text-body (heading)
  "Return the lines with the words and the options of HEADING."
  (append (git-ws-text-said heading)
          (seq-map-indexed (lambda (option index)
                             (git-ws-text--line (list 'git-ws-option (1+ index))
                                                (git-ws-text (format "%d." (1+ index)) 'git-ws-label)
                                                " " (git-ws-text option)))
                           (plist-get heading :options))
          (seq-map (lambda (file) (concat (git-ws-text "changes" 'git-ws-label) "  "
                                          (git-ws-text file 'link 'git-ws-diff t)))
                   (plist-get (plist-get heading :proposal) :files))))

(defun git-ws-text-entry (entry heading)
  "Return the first line of ENTRY, which is in the thread of HEADING."
  (let ((comment (seq-find (lambda (comment) (equal (plist-get comment :id) (plist-get entry :id)))
                           (plist-get (plist-get heading :plan) :comments)))
        (name (replace-regexp-in-string " *<.*" "" (plist-get entry :by))))
    (concat (git-ws-text (concat (if (string-empty-p name) (plist-get entry :role) name)
                                 (and comment (format ", on line %d" (plist-get comment :line)))
                                 ":")
                         'git-ws-label)
            " " (git-ws-text (plist-get entry :text)))))

(defun git-ws-text-thread (heading)
  "Return the lines of HEADING without its code: its words, then its thread."
  (append (git-ws-text-body heading)
          (seq-mapcat (lambda (entry)
                        (cons (git-ws-text-entry entry heading)
                              (mapcar (lambda (line) (concat "  " line))
                                      (git-ws-text-said entry))))
                      (plist-get heading :thread))))

(defun git-ws-text-details (heading title-of)
  "Return the lines with the links, the places and the plan of HEADING.
TITLE-OF gives the title of the heading with an id."
  (append (seq-map (lambda (id) (git-ws-text--line (list 'git-ws-link id) (git-ws-text "see" 'git-ws-label) "  "
                                                   (git-ws-text (or (funcall title-of id) id) 'link)))
                   (plist-get heading :links))
          (seq-map (lambda (address)
                     (git-ws-text--line (list 'git-ws-url (plist-get address :url))
                                        (git-ws-text (plist-get address :url) 'link)
                                        "  " (git-ws-text (plist-get address :caption))))
                   (plist-get heading :addresses))
          (seq-mapcat #'git-ws-text--place (plist-get heading :places))
          (when-let* ((text (plist-get (plist-get heading :plan) :text)))
            (seq-map-indexed (lambda (line index)
                               (git-ws-text--line (list 'git-ws-plan-line (1+ index))
                                                  (git-ws-text (format "%4d " (1+ index)) 'git-ws-quiet)
                                                  (git-ws-text line (and (string-prefix-p "#" line) 'git-ws-title))))
                             (split-string (string-remove-suffix "\n" text) "\n")))))

(defun git-ws-text-where (place)
  "Return the file and the line of PLACE, as they are today if that is known."
  (let* ((now (plist-get place :now))
         (at (if (member (plist-get now :status) '("moved" "changed")) now place)))
    (if (> (plist-get at :line) 0)
        (format "%s:%d" (plist-get at :path) (plist-get at :line))
      (plist-get at :path))))

(defun git-ws-text--place (place)
  "Return the lines of PLACE: where it is, and the code that it quotes."
  (let* ((now (plist-get place :now))
         (excerpt (plist-get place :excerpt))
         (hunk (equal (plist-get excerpt :kind) "hunk"))
         (remark (cond ((plist-get place :side))
                       ((plist-get now :absent) "not in this checkout")
                       ((car (member (plist-get now :status) '("changed" "gone")))))))
    (cons (git-ws-text--line (list 'git-ws-place place)
                             (git-ws-text (git-ws-text-where place) 'link)
                             (and remark (git-ws-text (format " (%s)" remark) 'git-ws-quiet))
                             "  " (git-ws-text (plist-get place :caption)))
          (if (or hunk (equal (plist-get excerpt :kind) "source"))
              (mapcar (lambda (line)
                        (concat "  " (git-ws-text line (and hunk (git-ws-text--diff-face line)) 'git-ws-place place)))
                      (split-string (plist-get excerpt :text) "\n"))
            (seq-map (lambda (line) (concat "  " (git-ws-text line nil 'git-ws-place place)))
                     (plist-get place :quote))))))

(defun git-ws-text--diff-face (line)
  "Return the face for LINE of a hunk."
  (pcase (and (> (length line) 0) (aref line 0))
    (?+ 'diff-added) (?- 'diff-removed) (?@ 'git-ws-quiet)))

(provide 'git-ws-text)
;;; git-ws-text.el ends here
