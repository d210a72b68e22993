;;; git-ws-rpc.el --- Talk to `git ws api'  -*- lexical-binding: t -*-

;;; Commentary:

;; JSON-RPC with one message to a line.  The built-in jsonrpc.el frames
;; messages with headers, so it does not fit.  Nothing here waits for a
;; reply.  Objects are plists, arrays are vectors, and false is nil.

;;; Code:

(require 'cl-lib)
(require 'json)
(require 'subr-x)

(defconst git-ws-rpc-ended '(:message "git ws api is not running")
  "The error object of a call that no process is left to answer.")

(defconst git-ws-rpc-garbage (* 32 1024 1024)
  "How many bytes reading or drawing a reply may use between collections.")

(defun git-ws-rpc-start (command on-notice on-end)
  "Start COMMAND in `default-directory', and return its process.
ON-NOTICE gets the parameters of each notice.  ON-END gets what the
process wrote to standard error, once it has ended."
  (let* ((errors (generate-new-buffer " *git-ws errors*" t))
         (pipe (make-pipe-process :name "git-ws errors" :buffer errors :noquery t
                                  :coding 'utf-8-unix :sentinel #'ignore))
         (process nil))
    (unwind-protect
        (setq process (make-process :name "git-ws" :command command :stderr pipe :noquery t
                                    :connection-type 'pipe :coding 'utf-8-unix
                                    :filter #'git-ws-rpc--filter :sentinel #'git-ws-rpc--sentinel))
      (unless process (kill-buffer errors)))
    (set-process-plist process (list 'errors errors 'on-notice on-notice 'on-end on-end
                                     'last-id 0 'waiting (make-hash-table)))
    process))

(defun git-ws-rpc-call (process method params on-result on-error)
  "Have PROCESS run METHOD with PARAMS, of which nil ones are left out.
ON-RESULT gets the result, or else ON-ERROR gets the error object."
  (let* ((id (1+ (process-get process 'last-id)))
         (given (cl-loop for (key value) on params by #'cddr
                         when value nconc (list key (git-ws-rpc--valid value))))
         (request `(:jsonrpc "2.0" :id ,id :method ,method ,@(and given (list :params given)))))
    (process-put process 'last-id id)
    (puthash id (cons on-result on-error) (process-get process 'waiting))
    ;; If it has just ended, its sentinel fails this call and says why.
    (condition-case nil
        (when (process-live-p process)
          (process-send-string process (concat (git-ws-rpc--encode request) "\n")))
      (file-error (delete-process process)))))

(defun git-ws-rpc--valid (value)
  "Return VALUE with the raw bytes, which JSON cannot hold, replaced."
  (cond ((stringp value)
         (replace-regexp-in-string "[\x3fff80-\x3fffff]" "\ufffd" (string-to-multibyte value) t t))
        ((vectorp value) (vconcat (mapcar #'git-ws-rpc--valid value)))
        ((consp value) (mapcar #'git-ws-rpc--valid value))
        (t value)))

(defun git-ws-rpc--encode (object)
  "Return OBJECT as one line of JSON."
  (if (json-available-p)
      (json-serialize object)
    (let ((json-encoding-pretty-print nil) (json-false :false))
      (json-encode object))))

(defun git-ws-rpc--decode (line)
  "Return the value in LINE."
  ;; Before Emacs 30, the native parser refuses a NUL in a string.
  (if (and (json-available-p) (not (string-search "\\u0000" line)))
      (json-parse-string line :object-type 'plist :false-object nil :null-object nil)
    (let ((json-object-type 'plist) (json-array-type 'vector) (json-key-type nil)
          (json-false nil) (json-null nil))
      (json-read-from-string line))))

(defun git-ws-rpc--filter (process output)
  "Take OUTPUT from PROCESS, and handle each line that it completes."
  (let ((parts (split-string output "\n")))
    (while (cdr parts)
      (let ((line (apply #'concat (reverse (cons (pop parts) (process-get process 'partial))))))
        (process-put process 'partial nil)
        ;; A callback may send, which can run this filter again.
        (run-at-time 0 nil #'git-ws-rpc--receive process line)))
    (process-put process 'partial (cons (car parts) (process-get process 'partial)))))

(defun git-ws-rpc--receive (process line)
  "Hand the message in LINE, from PROCESS, to whoever waits for it."
  (let* ((gc-cons-threshold (max gc-cons-threshold git-ws-rpc-garbage))
         (message (git-ws-rpc--decode line))
         (waiting (process-get process 'waiting))
         (callbacks (gethash (plist-get message :id) waiting)))
    (remhash (plist-get message :id) waiting)
    (cond ((plist-get message :method)
           (funcall (process-get process 'on-notice) (plist-get message :params)))
          ((not callbacks)
           ;; The server could not read a request, so any that waits may be that one.
           (when (plist-get message :error)
             (git-ws-rpc--fail-all process (plist-get message :error))))
          ((plist-get message :error) (funcall (cdr callbacks) (plist-get message :error)))
          (t (funcall (car callbacks) (plist-get message :result))))))

(defun git-ws-rpc--fail-all (process problem)
  "Give the error object PROBLEM to every call that waits for PROCESS."
  (let ((waiting (hash-table-values (process-get process 'waiting))))
    (clrhash (process-get process 'waiting))
    (dolist (callbacks waiting)
      (funcall (cdr callbacks) problem))))

(defun git-ws-rpc--sentinel (process _event)
  "Clear up after PROCESS, once its last replies have been handled."
  (unless (process-live-p process)
    (run-at-time 0 nil #'git-ws-rpc--ended process)))

(defun git-ws-rpc--ended (process)
  "Tell the owner of PROCESS, and each call that waits, that it has ended."
  (let* ((errors (process-get process 'errors))
         (pipe (get-buffer-process errors)))
    (while (and pipe (accept-process-output pipe 0 nil t)))
    (let ((said (with-current-buffer errors (string-trim (buffer-string)))))
      (kill-buffer errors)
      (funcall (process-get process 'on-end) said)
      (git-ws-rpc--fail-all process git-ws-rpc-ended))))

(provide 'git-ws-rpc)
;;; git-ws-rpc.el ends here
