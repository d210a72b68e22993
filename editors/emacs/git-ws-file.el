;;; git-ws-file.el --- Questions at their lines  -*- lexical-binding: t -*-

;;; Commentary:

;; `global-git-ws-mode' draws each open heading under its lines, with a mark
;; in the fringe, and counts what waits on you in the mode line.  It changes
;; no buffer's text.

;;; Code:

(require 'git-ws-keys)

(declare-function git-ws-show "git-ws")

(defcustom git-ws-prefix "C-c ;"
  "The key that comes before those of git-ws in a file.
Set it before the package is loaded, or with Customize."
  :type 'string :group 'git-ws
  :initialize #'custom-initialize-default
  :set (lambda (symbol key)
         (define-key (symbol-value 'git-ws-mode-map) (kbd (default-value symbol)) nil)
         (define-key (symbol-value 'git-ws-mode-map) (kbd key) (symbol-value 'git-ws-file-map))
         (set-default symbol key)))

(defconst git-ws-file--largest 2000000
  "The size of the largest buffer whose unsaved text is sent after each edit.")

(defconst git-ws-file--most-lines 16
  "How many lines of a thread are drawn in a file.  The outline has them all.")

(defvar git-ws-file-map
  (let ((map (make-sparse-keymap)))
    (set-keymap-parent map git-ws-command-map)
    (define-key map (kbd "TAB") #'git-ws-file-toggle)
    map))

(defvar git-ws-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd git-ws-prefix) git-ws-file-map)
    map))

(defvar-local git-ws-file--overlays nil "The overlays of the headings in this buffer.")
(defvar-local git-ws-file--toggled nil "The ids of the headings that were folded or opened by hand.")
(defvar-local git-ws-file--asked nil "The commit and the text that places were last asked for.")
(defvar-local git-ws-file--busy nil "Non-nil while a request for places is under way.")
(defvar-local git-ws-file--timer nil "The timer that follows an edit.")

(defun git-ws-file--open-p (heading)
  "Return non-nil if the thread of HEADING is drawn, and not just its title."
  (xor (plist-get heading :mine) (member (plist-get heading :id) git-ws-file--toggled)))

(defun git-ws-file--thread (placed)
  "Return the text that is drawn under the code of PLACED."
  (let* ((heading (plist-get placed :heading))
         (bar (git-ws-text "  ┃ " (git-ws-text-face heading)))
         (open (git-ws-file--open-p heading))
         (lines (and open (git-ws-text-thread heading)))
         (half (/ git-ws-file--most-lines 2)))
    (when (> (length lines) git-ws-file--most-lines)
      (setq lines (append (seq-take lines half) (list (git-ws-text "… the outline has the rest" 'git-ws-quiet))
                          (last lines half))))
    (mapconcat
     (lambda (line)
       (let ((drawn (propertize (concat bar line "\n") 'wrap-prefix bar)))
         (add-face-text-property 0 (length drawn) '(git-ws-thread default) t drawn)
         drawn))
     `(,(concat (git-ws-text-title heading) (git-ws-text-marks heading)
                (and (> (plist-get placed :line) 0) (member (plist-get placed :status) '("changed" "gone"))
                     (git-ws-text (format "  (code %s)" (plist-get placed :status)) 'git-ws-quiet)))
       ,@lines
       ,@(and open (list (concat (git-ws-text git-ws-prefix 'git-ws-key) " then "
                                 (git-ws-keys-hints heading git-ws-command-map "h" "More")))))
     "")))

(defun git-ws-file-clear ()
  "Take the headings out of this buffer."
  (mapc #'delete-overlay git-ws-file--overlays)
  (setq git-ws-file--overlays nil))

(defun git-ws-file-draw (placed from to)
  "Draw the heading of PLACED at the whole lines between FROM and TO."
  (let* ((overlay (make-overlay from to nil t))
         (heading (plist-get placed :heading))
         (mark (list 'left-fringe (if (plist-get heading :mine) 'question-mark 'vertical-bar) (git-ws-text-face heading))))
    (git-ws-note-shown heading)
    (overlay-put overlay 'git-ws placed)
    (when (display-graphic-p)
      (overlay-put overlay 'before-string (propertize " " 'display mark)))
    (overlay-put overlay 'after-string (concat (and (> to (point-min)) (not (eq (char-before to) ?\n)) (propertize " \n" 'cursor t))
                                               (git-ws-file--thread placed)))
    (push overlay git-ws-file--overlays)))

(defun git-ws-file--draw-all (places)
  "Draw PLACES, which are in the order of their lines."
  (git-ws-file-clear)
  (save-excursion
    (save-restriction
      (widen)
      (goto-char (point-min))
      (let ((at 1))
        (seq-doseq (placed places)
          (let ((line (max (plist-get placed :line) 1)))
            (forward-line (- line at))
            (setq at line)
            (git-ws-file-draw placed (point) (line-beginning-position (+ 2 (max 0 (- (plist-get placed :end_line) line)))))))))))

(defun git-ws-file--refresh (&rest _)
  "Ask where the headings stand, if this buffer is in sight and that may be new."
  (when (and (bound-and-true-p git-ws-mode) buffer-file-name)
    (let* ((session git-ws-session)
           (tick (buffer-chars-modified-tick))
           (now (list (git-ws-session-workspace session) (plist-get (git-ws-session-state session) :commit)
                      tick buffer-file-name))
           (unsaved (or (buffer-modified-p) (not (verify-visited-file-modtime)))))
      (cond ((not (git-ws-session-workspace session))
             (git-ws-file-clear)
             (setq git-ws-file--asked nil))
            ((or git-ws-file--busy (equal now git-ws-file--asked) (not (get-buffer-window nil t))
                 (and unsaved (> (buffer-size) git-ws-file--largest))))
            (t (setq git-ws-file--busy t git-ws-file--asked now)
               (git-ws-call session "places"
                            (list :path (file-truename buffer-file-name) :content (and unsaved (git-ws-buffer-content)))
                            (lambda (result)
                              (setq git-ws-file--busy nil)
                              (cond ((not (bound-and-true-p git-ws-mode)))
                                    ((eql tick (buffer-chars-modified-tick))
                                     (git-ws-file--draw-all (plist-get result :places))
                                     (git-ws-file--refresh))
                                    (t (git-ws-file--refresh-soon))))
                            (lambda (problem)
                              (setq git-ws-file--busy nil)
                              (git-ws-report problem))))))))

(defun git-ws-file--refresh-soon ()
  "Refresh this buffer once typing pauses."
  (when git-ws-file--timer (cancel-timer git-ws-file--timer))
  (let ((buffer (current-buffer)))
    (setq git-ws-file--timer (run-at-time 0.3 nil (lambda () (when (buffer-live-p buffer)
                                                               (with-current-buffer buffer (git-ws-file--refresh))))))))

(defun git-ws-file--edited (&rest _)
  "Follow an edit.  Until then, the overlays move with their text."
  (when git-ws-file--overlays (git-ws-file--refresh-soon)))

(defun git-ws-file--look (&optional window)
  "Catch up in this buffer, or in that of WINDOW."
  (with-current-buffer (if window (window-buffer window) (current-buffer))
    (when (bound-and-true-p git-ws-mode)
      (git-ws-session-notice git-ws-session)
      (git-ws-file--refresh))))

(defun git-ws-file--session-changed (session)
  "Refresh the file buffers of SESSION."
  (dolist (buffer (git-ws-session-buffers session))
    (with-current-buffer buffer (git-ws-file--refresh))))

(add-hook 'git-ws-changed-functions #'git-ws-file--session-changed)

(defun git-ws-file--overlay-here ()
  "Return the overlay of the heading at this line.  Ask, if there are several."
  (let* ((heading (lambda (overlay) (plist-get (overlay-get overlay 'git-ws) :heading)))
         (start (line-beginning-position))
         (here (seq-uniq (seq-filter (lambda (overlay)
                                       (or (= (overlay-start overlay) start) (< (overlay-start overlay) start (overlay-end overlay))))
                                     (reverse git-ws-file--overlays))
                         (lambda (a b) (equal (funcall heading a) (funcall heading b))))))
    (if (cdr here)
        (git-ws-choose "Heading: " here (lambda (overlay) (plist-get (funcall heading overlay) :title)))
      (car here))))

(defun git-ws-file-heading (_action)
  "Return the heading that is drawn at this line, or nil."
  (when-let* ((overlay (git-ws-file--overlay-here)))
    (plist-get (overlay-get overlay 'git-ws) :heading)))

(defun git-ws-file-toggle ()
  "Open or fold the thread at this line."
  (interactive)
  (let ((id (plist-get (or (git-ws-file-heading nil) (user-error "There is no heading here")) :id))
        (overlays (reverse git-ws-file--overlays)))
    (setq git-ws-file--toggled (if (member id git-ws-file--toggled) (delete id git-ws-file--toggled) (cons id git-ws-file--toggled))
          git-ws-file--overlays nil)
    (dolist (overlay overlays)
      (git-ws-file-draw (overlay-get overlay 'git-ws) (overlay-start overlay) (overlay-end overlay))
      (delete-overlay overlay))))

(defun git-ws-visit (session heading place &optional other-window)
  "Open the code that PLACE of HEADING in SESSION is at now, maybe in OTHER-WINDOW."
  (let ((now (or (plist-get place :now) place)))
    (git-ws-session-visit session (if (> (length (plist-get now :path)) 0) (plist-get now :path) (plist-get place :path))
                          (plist-get now :line) other-window)
    (when (and (buffer-modified-p) (> (plist-get now :line) 0))
      (let ((here (line-number-at-pos))
            (lines (cl-loop for placed across (plist-get (git-ws-wait session "places" (list :path (file-truename buffer-file-name)
                                                                                             :content (git-ws-buffer-content)))
                                                         :places)
                            when (equal (plist-get placed :id) (plist-get heading :id)) collect (plist-get placed :line))))
        (when lines
          (forward-line (car (seq-sort-by #'abs #'< (mapcar (lambda (line) (- line here)) lines)))))))
    (git-ws-file--look)))

(defvar-local git-ws-go-function nil
  "A function that puts point on the heading with an id, if this buffer has all.")

(defvar git-ws-file--walked nil "The id of the heading that the walk last went to.")

;;;###autoload
(defun git-ws-next (&optional back)
  "Go to the next thing that waits on you, or with BACK to the previous.
From a file, go to its code if it has any."
  (interactive)
  (let* ((session (git-ws-session-here))
         (from (if git-ws-go-function (plist-get (funcall git-ws-heading-function "next") :id) git-ws-file--walked))
         (heading (or (git-ws-wait session "next" (list :id from :back back)) (user-error "Nothing waits on you")))
         (place (and (not (equal (plist-get heading :kind) "tour"))
                     (seq-find (lambda (place)
                                 (not (or (plist-get place :side) (plist-get (plist-get place :now) :absent)
                                          (equal (plist-get (plist-get place :now) :status) "gone"))))
                               (plist-get heading :places)))))
    (setq git-ws-file--walked (plist-get heading :id))
    (cond (git-ws-go-function (funcall git-ws-go-function git-ws-file--walked))
          ((and place (bound-and-true-p global-git-ws-mode)) (git-ws-visit session heading place))
          (t (require 'git-ws)
             (git-ws-show session git-ws-file--walked)))))

;;;###autoload
(defun git-ws-previous ()
  "Go to the previous thing that waits on you."
  (interactive)
  (git-ws-next t))

(defvar git-ws-file--count-map
  (let ((map (make-sparse-keymap)))
    (define-key map [mode-line mouse-1]
                (lambda (event) (interactive "e") (select-window (posn-window (event-start event))) (git-ws)))
    map))

(defun git-ws-mode-line ()
  "Return how much waits on you in this buffer's workspace, for the mode line."
  (when (and git-ws-session (git-ws-session-workspace git-ws-session))
    (let ((count (plist-get (git-ws-session-state git-ws-session) :waiting)))
      (propertize (format "ws:%d " count) 'face (and (> count 0) 'git-ws-yours) 'mouse-face 'mode-line-highlight
                  'help-echo "What waits on you\nmouse-1: Show the workspace" 'local-map git-ws-file--count-map))))

;;;###autoload
(define-minor-mode git-ws-mode
  "Draw the workspace's open headings at their lines in this file.

\\{git-ws-mode-map}"
  :keymap git-ws-mode-map
  (when (and git-ws-mode (not (and buffer-file-name (git-ws-session-at buffer-file-name))))
    (setq git-ws-mode nil))
  (pcase-dolist (`(,hook . ,function) '((after-change-functions . git-ws-file--edited) (after-save-hook . git-ws-file--look)
                                        (after-revert-hook . git-ws-file--look) (window-buffer-change-functions . git-ws-file--look)
                                        (change-major-mode-hook . git-ws-file-clear) (kill-buffer-hook . git-ws-session-leave)))
    (if git-ws-mode (add-hook hook function nil t) (remove-hook hook function t)))
  (setq git-ws-file--asked nil)
  (cond (git-ws-mode
         (setq git-ws-session (git-ws-session-at buffer-file-name) git-ws-heading-function #'git-ws-file-heading)
         (add-to-list 'mode-line-misc-info '(:eval (git-ws-mode-line)))
         (when (get-buffer-window nil t) (git-ws-file--look)))
        (buffer-file-name
         (git-ws-file-clear)
         (git-ws-session-leave))))

(defun git-ws-file--turn-on ()
  "Turn `git-ws-mode' on, if this buffer visits a file."
  (when buffer-file-name (git-ws-mode)))

;;;###autoload
(define-globalized-minor-mode global-git-ws-mode git-ws-mode git-ws-file--turn-on
  :group 'git-ws)

(provide 'git-ws-file)
;;; git-ws-file.el ends here
