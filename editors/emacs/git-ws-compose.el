;;; git-ws-compose.el --- Type an answer or a subject  -*- lexical-binding: t -*-

;;; Commentary:

;; What is typed here is saved as a draft, the same one that the terminal
;; UI and the web page use.  While the server cannot take it, as before the
;; first workspace is made, it is saved under `user-emacs-directory'.

;;; Code:

(require 'git-ws-session)

(defvar git-ws-acted-functions nil
  "Functions that get the receipt of an act, in the buffer that it was begun in.")

(defvar git-ws-now nil
  "Non-nil if the writer is to hear of the next act at its next step.")

(defun git-ws-send (session method params)
  "Have SESSION carry out the act METHOD with PARAMS, and return its receipt."
  (prog1 (git-ws-wait session method (git-ws-with params :now git-ws-now))
    (setq git-ws-now nil)))

(defun git-ws-acted (receipt)
  "Let this buffer follow RECEIPT, and say what happened."
  (run-hook-with-args 'git-ws-acted-functions receipt)
  (message "%s" (git-ws-text (string-join (cons (plist-get receipt :said) (append (plist-get receipt :warnings) nil)) " "))))

(defun git-ws-with (plist &rest news)
  "Return a copy of PLIST with the keys and values in NEWS."
  (let ((copy (copy-sequence plist)))
    (while news
      (setq copy (plist-put copy (pop news) (pop news))))
    copy))

(defun git-ws-hints (&rest keys-and-labels)
  "Return a line that explains KEYS-AND-LABELS, which alternate."
  (string-join (cl-loop for (key label) on keys-and-labels by #'cddr
                        collect (concat (git-ws-text key 'git-ws-key) " " (git-ws-text label)))
               "  "))

(defun git-ws-header (text)
  "Show TEXT in the header line, with no meaning given to any of it."
  (setq header-line-format (concat " " (replace-regexp-in-string "%" "%%" text t t))))

(defvar-local git-ws-compose--act nil "The act that is being typed, as the API offers one.")
(defvar-local git-ws-compose--origin nil "The buffer that it was begun in.")
(defvar-local git-ws-compose--key nil "The key of the draft.")
(defvar-local git-ws-compose--kept "" "The text that the server has as the draft.")
(defvar-local git-ws-compose--saving nil "The timer of the next save, or t while one is under way.")
(defvar-local git-ws-compose--context nil "The overlay that shows what the text is about.")

(defvar git-ws-compose-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd "C-c C-c") #'git-ws-compose-send)
    (define-key map (kbd "C-c C-k") #'git-ws-compose-cancel)
    (define-key map (kbd "C-c C-t") #'git-ws-compose-address)
    map))

(define-derived-mode git-ws-compose-mode text-mode "git-ws compose"
  "Type an answer or a subject.  Its first line is its title.

\\{git-ws-compose-mode-map}"
  :interactive nil
  (visual-line-mode)
  (add-hook 'kill-buffer-hook #'git-ws-compose--flush nil t)
  (add-hook 'kill-emacs-hook #'git-ws-compose--flush-all))

(defun git-ws-compose--param (key)
  "Return the parameter KEY of the act that is being typed."
  (plist-get (plist-get git-ws-compose--act :params) key))

(defun git-ws-compose--new-heading-p (act)
  "Return non-nil if ACT is a new subject or note."
  (member (plist-get act :name) '("raise" "note")))

(defun git-ws-compose--topic (session act)
  "Return a hash of what ACT of SESSION is about."
  (let ((params (plist-get act :params)) (print-length nil) (print-level nil))
    (md5 (prin1-to-string
          (list (git-ws-session-top session)
                (or (and (git-ws-compose--new-heading-p act) t) (plist-get act :name))
                (mapcar (lambda (key) (plist-get params key)) '(:id :line :end_line :at :code))))
         nil nil 'utf-8-emacs)))

(defun git-ws-compose--spare-file ()
  "Return the file that has the text while the server cannot."
  (expand-file-name (concat "git-ws-drafts/" (git-ws-compose--topic git-ws-session git-ws-compose--act))
                    user-emacs-directory))

(defun git-ws-compose--draft (session act)
  "Return the draft that SESSION has for ACT, or nil."
  (cond ((not (git-ws-session-workspace session)) nil)
        ((git-ws-compose--new-heading-p act) ; One for other code must stay with that code.
         (seq-find (lambda (draft) (equal (git-ws-compose--topic session draft) (git-ws-compose--topic session act)))
                   (plist-get (git-ws-wait session "draft list") :drafts)))
        (t (git-ws-wait session "draft get" (list :name (plist-get act :name) :params (plist-get act :params))))))

(defun git-ws-compose (session act context &optional draft)
  "Open a buffer in which to type the text of ACT, for SESSION.
CONTEXT is the lines to show under it.  DRAFT is the one to go on with."
  (let* ((origin (current-buffer))
         (topic (git-ws-compose--topic session act))
         (open (seq-find (lambda (buffer)
                           (when-let* ((other (buffer-local-value 'git-ws-compose--act buffer)))
                             (equal topic (git-ws-compose--topic (buffer-local-value 'git-ws-session buffer) other))))
                         (buffer-list)))
         (draft (and (not open) (or draft (git-ws-compose--draft session act))))
         (kept (or (plist-get (plist-get draft :params) :text) "")))
    (pop-to-buffer (or open (generate-new-buffer "*git-ws compose*"))
                   '((display-buffer-reuse-window display-buffer-below-selected) (window-height . 0.35)))
    (unless open
      (git-ws-compose-mode)
      (setq default-directory (git-ws-session-top session) git-ws-session session git-ws-compose--act act
            git-ws-compose--key (plist-get draft :key) git-ws-compose--kept kept)
      (cond ((file-exists-p (git-ws-compose--spare-file))
             (let ((coding-system-for-read 'utf-8-unix))
               (insert-file-contents (git-ws-compose--spare-file)))
             (goto-char (point-max)))
            ((string-empty-p kept) (save-excursion (insert (or (git-ws-compose--param :text) ""))))
            (t (insert kept)
               (message (if (plist-get draft :stale) "This is your draft.  What it answers has changed since"
                          "This is your draft"))))
      (setq buffer-undo-list nil git-ws-compose--context (make-overlay (point-max) (point-max) nil t t))
      (set-buffer-modified-p nil)
      (add-hook 'after-change-functions #'git-ws-compose--changed nil t))
    (setq git-ws-compose--origin origin git-ws-compose--act act)
    (git-ws-compose--draw context)))

(defun git-ws-compose--draw (&optional context)
  "Draw the header line, and the lines of CONTEXT under the text."
  (git-ws-header (concat (git-ws-text (or (plist-get git-ws-compose--act :ask)
                                          (format "A note with “%s”" (plist-get git-ws-compose--act :label)))
                                      'git-ws-title)
                         "  " (apply #'git-ws-hints "C-c C-c" "Send" "C-c C-k" "Keep as a draft"
                                     (and (git-ws-compose--new-heading-p git-ws-compose--act) '("C-c C-t" "For whom")))))
  (when context
    (overlay-put git-ws-compose--context 'after-string
                 (concat (propertize " " 'cursor t) "\n\n"
                         (mapconcat (lambda (line) (concat (git-ws-text "│ " 'git-ws-quiet) line)) context "\n")))))

(defun git-ws-compose-context (heading)
  "Return the lines to show under a text that is typed on HEADING."
  (cons (git-ws-text-title heading) (git-ws-text-thread heading)))

(defun git-ws-compose--text ()
  "Return what has been typed, without blank lines around it."
  (save-restriction
    (widen)
    (string-trim (buffer-substring-no-properties (point-min) (point-max)) "\\(?:[ \t]*\n\\)+")))

(defun git-ws-compose--changed (&rest _)
  "Have the draft saved soon."
  (unless git-ws-compose--saving
    (let ((buffer (current-buffer)))
      (setq git-ws-compose--saving
            (run-at-time 0.2 nil (lambda () (when (buffer-live-p buffer)
                                              (with-current-buffer buffer (git-ws-compose--save)))))))))

(defun git-ws-compose--save ()
  "Save the text as a draft, and do not wait."
  (let* ((text (git-ws-compose--text))
         (spare (git-ws-compose--spare-file))
         (done (lambda ()
                 (setq git-ws-compose--saving nil)
                 (unless (equal text (git-ws-compose--text)) (git-ws-compose--changed)))))
    (setq git-ws-compose--saving t)
    (git-ws-call git-ws-session "draft save"
                 (list :name (plist-get git-ws-compose--act :name) :key git-ws-compose--key :replaces git-ws-compose--kept
                       :params (git-ws-with (plist-get git-ws-compose--act :params) :text text))
                 (lambda (draft)
                   (setq git-ws-compose--key (plist-get draft :key) git-ws-compose--kept text)
                   (funcall done)
                   (delete-file spare))
                 (lambda (_problem)
                   (funcall done)
                   (if (string-empty-p text)
                       (delete-file spare)
                     (with-file-modes #o700 (make-directory (file-name-directory spare) t))
                     (let ((coding-system-for-write 'utf-8-unix))
                       (write-region text nil spare nil 'quietly)))))))

(defun git-ws-compose--flush ()
  "Wait until the draft has all that was typed."
  (while git-ws-compose--saving
    (when (timerp git-ws-compose--saving)
      (cancel-timer git-ws-compose--saving)
      (git-ws-compose--save))
    (git-ws-wait-until (lambda () (not (eq git-ws-compose--saving t))))))

(defun git-ws-compose--flush-all ()
  "Save every draft, as Emacs ends."
  (dolist (buffer (buffer-list))
    (with-current-buffer buffer
      (with-timeout (3) (git-ws-compose--flush)))))

(defun git-ws-compose-send (&optional now)
  "Send the text.  With the prefix NOW, a busy writer hears at its next step."
  (interactive "P" git-ws-compose-mode)
  (let ((session (git-ws-session-here))
        (origin git-ws-compose--origin)
        (spare (git-ws-compose--spare-file))
        receipt)
    (git-ws-compose--flush)
    (when now (setq git-ws-now t))
    (condition-case refusal
        (setq receipt (git-ws-send session (plist-get git-ws-compose--act :name)
                                   (git-ws-with (plist-get git-ws-compose--act :params) :text (git-ws-compose--text))))
      (user-error (git-ws-compose--catch-up)
                  (signal (car refusal) (cdr refusal))))
    (delete-file spare)
    (quit-window t)
    (with-current-buffer (if (buffer-live-p origin) origin (current-buffer))
      (git-ws-acted receipt))))

(defun git-ws-compose--catch-up ()
  "Show the heading as it is now, if it has changed, and say so.
The text can then be sent on that.  A proposal or a plan has to be read
again in full."
  (when-let* ((id (git-ws-compose--param :id))
              (heading (git-ws-wait git-ws-session "show" (list :id id :workspace (git-ws-compose--param :workspace))))
              ((not (equal (plist-get heading :version) (git-ws-compose--param :seen))))
              ((not (or (plist-get heading :proposal) (plist-get heading :plan)))))
    (setq git-ws-compose--act
          (git-ws-with git-ws-compose--act
                       :params (git-ws-with (plist-get git-ws-compose--act :params) :seen (plist-get heading :version))))
    (git-ws-compose--draw (git-ws-compose-context heading))
    (user-error "Not sent: it has changed, and now reads as below.  Send again if your text still fits")))

(defun git-ws-compose-cancel (&optional discard)
  "Close this buffer, and keep the draft.  With the prefix DISCARD, do not."
  (interactive "P" git-ws-compose-mode)
  (when discard (erase-buffer))
  (let ((kept (and (buffer-modified-p) (not (string-empty-p (git-ws-compose--text))))))
    (quit-window t)
    (when kept (message "Kept as a draft"))))

(defun git-ws-compose-address ()
  "Choose whom a new subject is for: a writer, or people as a note."
  (interactive nil git-ws-compose-mode)
  (unless (git-ws-compose--new-heading-p git-ws-compose--act)
    (user-error "Only a new subject is for somebody"))
  (let* ((chosen (git-ws-choose "For: " (plist-get (git-ws-wait (git-ws-session-here) "recipients") :acts)
                                (lambda (act) (plist-get act :label))))
         (params (plist-get git-ws-compose--act :params)))
    (setq git-ws-compose--act
          (git-ws-with chosen :params (append (plist-get chosen :params)
                                              (cl-loop for key in '(:at :content :code)
                                                       when (plist-get params key) nconc (list key (plist-get params key))))))
    (git-ws-compose--draw)))

(defun git-ws-choose (prompt items label)
  "Ask with PROMPT for one of ITEMS, each shown as the function LABEL has it."
  (let (choices)
    (seq-doseq (item items)
      (let ((text (git-ws-text (funcall label item))))
        (while (assoc text choices) (setq text (concat text "'")))
        (push (cons text item) choices)))
    (setq choices (nreverse choices))
    (or (cdr (assoc (completing-read prompt choices nil t) choices))
        (user-error "Nothing was chosen"))))

(provide 'git-ws-compose)
;;; git-ws-compose.el ends here
