/**
 * Makes a task that never runs twice at once. The calls that come while it runs share the next run.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>}
 */
function coalesced(task) {
  let last = Promise.resolve();
  let isQueued = false;
  const run = () => {
    isQueued = false;
    return task();
  };
  return () => {
    if (!isQueued) {
      isQueued = true;
      last = last.then(run, run);
    }
    return last;
  };
}

module.exports = { coalesced };
