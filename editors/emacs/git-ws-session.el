;;; git-ws-session.el --- One server for each working tree  -*- lexical-binding: t -*-

;;; Commentary:

;; Every buffer of a working tree shares one `git ws api'.  What runs in
;; the background uses `git-ws-call', which never waits.  A command that
;; you give uses `git-ws-wait', so that keys typed ahead reach the buffer
;; or the prompt that it opens.

;;; Code:

(require 'cl-lib)
(require 'git-ws-rpc)
(require 'git-ws-text)

(defcustom git-ws-program "git-ws"
  "The name or the path of the git-ws binary."
  :type 'string :group 'git-ws)

(defconst git-ws-protocol 1
  "The version of the API that this package speaks.")

(cl-defstruct (git-ws-session (:constructor git-ws-session--make (top)) (:copier nil))
  "The server of the working tree at TOP.
STATE is what it last said of the workspace, and FAULT why it cannot run.
NAME is the workspace that was picked, or nil for the branch's.
PROBE is the git that last looked whether there is any workspace."
  top process state fault name probe)

(defvar git-ws--sessions (make-hash-table :test #'equal)
  "The sessions, by the top of their working tree.")

(defvar-local git-ws-session nil
  "The session that this buffer shows something of.")

(defvar git-ws-changed-functions nil
  "Functions that get a session, when its workspace or its server has changed.")

(defun git-ws-session-at (file)
  "Return the session of the working tree that has FILE, or nil.
This starts nothing."
  (when-let* (((not (file-remote-p file)))
              (file (file-truename file))
              ((not (string-search "/.git/" file)))
              (top (locate-dominating-file file ".git"))
              (top (expand-file-name top)))
    (or (gethash top git-ws--sessions)
        (puthash top (git-ws-session--make top) git-ws--sessions))))

(defun git-ws-session-here ()
  "Return the running session of this buffer, and start it if need be."
  (let ((session (or git-ws-session (git-ws-session-at (or buffer-file-name default-directory))
                     (user-error "%s is in no git repository on this machine"
                                 (abbreviate-file-name default-directory)))))
    (git-ws-session-start session)
    (git-ws-wait-until (lambda () (or (git-ws-session-state session) (git-ws-session-fault session))))
    (when (git-ws-session-fault session)
      (user-error "%s" (git-ws-session-fault session)))
    session))

(defun git-ws-session-workspace (session)
  "Return the name of the workspace of SESSION, or nil if there is none."
  (let ((name (plist-get (git-ws-session-state session) :workspace)))
    (and (> (length name) 0) name)))

(defun git-ws-session-notice (session)
  "Start the server of SESSION if its repository has a workspace, and do not wait."
  (unless (or (git-ws-session-process session) (git-ws-session-fault session)
              (process-live-p (git-ws-session-probe session)))
    (let ((default-directory (git-ws-session-top session)))
      (condition-case nil
          (setf (git-ws-session-probe session)
                (make-process :name "git-ws probe" :noquery t :connection-type 'pipe :sentinel #'ignore
                              :command '("git" "for-each-ref" "--count=1" "--format=workspace!" "refs/workspaces")
                              :filter (lambda (_ output)
                                        (when (and (string-search "workspace!" output) (git-ws-session-buffers session)
                                                   (not (git-ws-session-fault session)))
                                          (git-ws-session-start session)))))
        (file-error (git-ws-session--fail session "git-ws cannot run git in this file's repository"))))))

(defun git-ws-session-buffers (session)
  "Return the buffers that show something of SESSION."
  (seq-filter (lambda (buffer) (eq (buffer-local-value 'git-ws-session buffer) session)) (buffer-list)))

(defun git-ws-session-buffer-name (session kind)
  "Return the name of the buffer of KIND for SESSION, which no other session has."
  (let* ((top (directory-file-name (git-ws-session-top session)))
         (name (format "*%s: %s*" kind (file-name-nondirectory top)))
         (owner (and (get-buffer name) (buffer-local-value 'git-ws-session (get-buffer name)))))
    (if (memq owner (list nil session)) name (format "*%s: %s*" kind (abbreviate-file-name top)))))

(defun git-ws-session-leave ()
  "Take this buffer out of its session, whose server ends with the last one."
  (when-let* ((session git-ws-session))
    (setq git-ws-session nil)
    (unless (git-ws-session-buffers session)
      (git-ws-session-stop session))))

(defun git-ws-session-start (session)
  "Start the server of SESSION, unless it is running."
  (unless (git-ws-session-process session)
    (setf (git-ws-session-fault session) nil)
    (let ((default-directory (git-ws-session-top session))
          (process nil))
      (condition-case problem
          (setq process (git-ws-rpc-start
                         (list git-ws-program "api")
                         (lambda (state)
                           (when (eq process (git-ws-session-process session))
                             (git-ws-session--changed session state)))
                         (lambda (said)
                           (when (eq process (git-ws-session-process session))
                             (git-ws-session--fail
                              session (format "git ws api has ended%s.  M-x git-ws starts it again"
                                              (if (string-empty-p said) "" (format " (%s)" said))))))))
        (file-error
         (git-ws-session--fail session (format "Cannot run %s (%s).  Install git-ws, or set git-ws-program"
                                               git-ws-program (nth 2 problem)))))
      (when (setf (git-ws-session-process session) process)
        (git-ws-session--greet session process)))))

(defun git-ws-session--greet (session process)
  "Check the protocol of PROCESS, and subscribe SESSION to it."
  (let ((fail (lambda (problem)
                (when (eq process (git-ws-session-process session))
                  (git-ws-session--fail session (plist-get problem :message))))))
    (git-ws-rpc-call
     process "describe" '(:methods :false)
     (lambda (server)
       (if (eql (plist-get server :protocol) git-ws-protocol)
           (git-ws-rpc-call process "subscribe" (list :workspace (git-ws-session-name session))
                            (lambda (state) (git-ws-session--changed session state)) fail)
         (git-ws-session--fail
          session (format "git-ws %s speaks protocol %s, and this package %d.  Run git ws setup emacs"
                          (plist-get server :version) (plist-get server :protocol) git-ws-protocol))))
     fail)))

(defun git-ws-session-pick (session name)
  "Have SESSION follow the workspace NAME, or with nil the branch's."
  (let ((state (git-ws-wait session "subscribe" (list :workspace (or name "")))))
    (setf (git-ws-session-name session) name)
    (git-ws-session--changed session state)))

(defun git-ws-session-stop (session)
  "End the server of SESSION, which first answers what it has been sent."
  (let ((process (git-ws-session-process session)))
    (setf (git-ws-session-process session) nil)
    (when (process-live-p process)
      (process-send-eof process))
    (git-ws-session--changed session nil)))

(defun git-ws-session--changed (session state)
  "Keep STATE as that of SESSION, and tell its buffers."
  (setf (git-ws-session-state session) state)
  (run-hook-with-args 'git-ws-changed-functions session)
  (force-mode-line-update t))

(defvar git-ws--last-said nil
  "The last fault that was reported from the background.")

(defun git-ws-say-once (text)
  "Report the fault in TEXT, unless it is the same as the last."
  (unless (equal text git-ws--last-said)
    (setq git-ws--last-said text)
    (message "%s" (git-ws-text text))))

(defun git-ws-session--fail (session fault)
  "Stop SESSION because of FAULT, until you give a command."
  (unless (git-ws-session-fault session)
    (setf (git-ws-session-fault session) fault)
    (git-ws-session-stop session)
    (git-ws-say-once fault)))

(defun git-ws-call (session method params on-result &optional on-error)
  "Have SESSION run METHOD with PARAMS, and do not wait.
ON-RESULT gets the result, or ON-ERROR the error object.  They run in
this buffer, if it is still there."
  (let* ((buffer (current-buffer))
         (process (git-ws-session-process session))
         (in-buffer (lambda (function)
                      (lambda (value)
                        (when (buffer-live-p buffer)
                          (with-current-buffer buffer (funcall function value))))))
         (on-error (or on-error #'git-ws-report)))
    (if (process-live-p process)
        (git-ws-rpc-call process method
                         (if (plist-member params :workspace)
                             params
                           (append (list :workspace (git-ws-session-workspace session)) params))
                         (funcall in-buffer on-result) (funcall in-buffer on-error))
      (run-at-time 0 nil (funcall in-buffer on-error) git-ws-rpc-ended))))

(defun git-ws-report (problem)
  "Report the error object PROBLEM of a call in the background."
  (unless (eq problem git-ws-rpc-ended) ; The session has said why.
    (git-ws-say-once (plist-get problem :message))))

(defun git-ws-wait-until (test)
  "Handle replies until the function TEST is satisfied.  You can quit."
  (save-current-buffer
    (while (not (save-current-buffer (funcall test)))
      (save-current-buffer (accept-process-output nil 0.005)))))

(defun git-ws-wait (session method &optional params)
  "Have SESSION run METHOD with PARAMS, and return the result.
Signal a `user-error' if there is none."
  (let (outcome)
    (with-temp-buffer ; which outlives the wait, whatever becomes of the caller's
      (git-ws-call session method params
                   (lambda (result) (setq outcome (list result)))
                   (lambda (problem) (setq outcome (list nil problem))))
      (git-ws-wait-until (lambda () outcome)))
    (when (cadr outcome)
      (user-error "%s" (git-ws-text (plist-get (cadr outcome) :message))))
    (car outcome)))

(defun git-ws-session-visit (session path line &optional other-window)
  "Open PATH of the working tree of SESSION at LINE, maybe in OTHER-WINDOW."
  (let* ((top (git-ws-session-top session))
         ;; Joined as text, so that "~" or "/ssh:" in a stored path means nothing.
         (file (expand-file-name (concat top path))))
    (unless (and (string-prefix-p top file) (file-regular-p file))
      (user-error "%s is not in this checkout" (git-ws-text path)))
    (funcall (if other-window #'find-file-other-window #'find-file) file)
    (widen)
    (push-mark nil t)
    (goto-char (point-min))
    (forward-line (1- (max line 1)))
    (back-to-indentation)))

(provide 'git-ws-session)
;;; git-ws-session.el ends here
