// The page's side of worker.js: one Python, which takes checks and experiments in the order in which they were asked for.

/**
 * @typedef {{source: string, stub: string, earlier: string[]}} Answer The check is the one in the stub.
 *   `earlier` has the other cells that it calls.
 * @typedef {{source: string, support: string[], yours: Record<string, string>}} Experiment As trial.py takes it.
 * @typedef {{answer?: Answer, experiment?: Experiment}} Task One or the other.
 * @typedef {{passed?: boolean, blank?: boolean, message: string, nudge?: string, details?: string,
 *   line?: number}} Verdict
 *   `passed` is absent if the check came to no conclusion.
 * @typedef {object} News
 * @property {true} [waiting] For an earlier task.
 * @property {number} [loaded] How much of Python has loaded, from 0 to 1.
 * @property {true} [running]
 * @property {{words: string, fraction: number}} [progress] Of an experiment.
 * @property {string} [printed]
 * @property {import("./results.js").Output[]} [outputs] Of an experiment that came to its end.
 * @property {Verdict} [verdict] The last news of a task has one.
 * @property {string} [broken] Why the worker can do no more.
 * @typedef {{task: Task, onNews: (news: News) => void, isRunning: boolean}} Job
 */

const TIME_LIMIT = 10; // seconds for which an answer may run. Loading Python does not count. An experiment has no limit
const ENDLESS = `Stopped after ${TIME_LIMIT} seconds. Look for a loop that never ends.`;
const CRASHED = "Python crashed. Look for a function that calls itself for ever, or a huge array.";
const UNLOADED = "Python could not be loaded. Check your connection and try again, or run this in Jupyter.";

/** @type {Job[]} The worker has the first. */
const jobs = [];
let worker = /** @type {Worker | null} */ (null);
let loaded = 0;
let timer = 0;

/** Start to load, so that there is less to wait for. */
export function prepare() {
  if (worker) return;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message }) => hear({ broken: message ?? "" });
}

/** @type {(task: Task, onNews: (news: News) => void) => () => void} It returns a function that stops the task. */
export function submit(task, onNews) {
  const job = { task, onNews, isRunning: false };
  jobs.push(job);
  if (jobs.length === 1) begin(job);
  else onNews({ waiting: true });
  return () => stop(job, { message: "Stopped." });
}

/** @param {Job} job */
function begin(job) {
  prepare();
  job.onNews({ loaded });
  worker?.postMessage(job.task);
}

/** @type {(job: Job, verdict: Verdict) => void} Only ending its worker can interrupt Python, so another starts to load. */
function stop(job, verdict) {
  if (job === jobs[0]) discard();
  if (job.isRunning) prepare();
  finish(job, { verdict });
}

function discard() {
  if (worker) worker.onmessage = null; // news that is on its way must not reach the next job
  worker?.terminate();
  worker = null;
  loaded = 0;
}

/** @type {(job: Job, news: News) => void} */
function finish(job, news) {
  const place = jobs.indexOf(job);
  jobs.splice(place, 1);
  if (place === 0) clearTimeout(timer);
  if (place === 0 && jobs.length) begin(jobs[0]);
  job.onNews(news);
}

/** @param {News} news */
function hear(news) {
  const [job] = jobs;
  loaded = news.loaded ?? loaded;
  if (news.broken !== undefined) {
    discard();
    const verdict = { message: job?.isRunning ? CRASHED : UNLOADED, details: news.broken.slice(0, 300) };
    if (job) finish(job, { verdict });
  } else if (news.verdict) {
    finish(job, news);
  } else {
    job?.onNews(news);
  }
  if (!news.running) return;
  job.isRunning = true;
  if (job.task.answer) timer = setTimeout(() => stop(job, { passed: false, message: ENDLESS }), TIME_LIMIT * 1000);
}
