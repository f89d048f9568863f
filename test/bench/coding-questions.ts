/**
 * Questions about the recorded sessions, model-labelled: a model read the sessions, then wrote each
 * question and the words that a hit must hold to answer it. Nothing was tuned on them.
 */
export const CODING_QUESTIONS: [question: string, answer: RegExp][] = [
  ["how did we fix the type check that could not find the testing library?", /useTodos\.test\.ts/],
  ["TS2307", /Cannot find module/],
  ["which icon package did we install for the todo app?", /lucide-react/],
  ["what port was the dev server on?", /300[01]/],
  ["how did we get create-next-app past its interactive prompts?", /yes "" \| npx/],
  ["why did writing types/index.ts fail?", /File has not been read yet/],
  ["what steps were in the plan for the Next.js app?", /Implement state management/],
  ["which version of Tailwind does the project use now?", /Tailwind CSS v4/],
  ["デフォルトポートは何番?", /3000/],
  ["why was the type-check script dropped from the docs?", /存在しない/],
  ["where are the player colors defined?", /globals\.css/],
  ["what was the old blue hex value?", /#7cb7ff/],
  ["which components still need the new stripe class names?", /Square\.tsx/],
  ["PlayerIcon", /PlayerIcon/],
  ["what game framework does ghq use?", /boardgame\.io/],
  ["how many go files are there in core?", /135/],
  ["which files import the sync package?", /26 Go files/],
  ["what replaced BashOutput for reading a background task?", /TaskOutput/],
  ["does ExitPlanMode take the plan as a parameter?", /reads from the file/],
  ["how do I write a decorator with arguments?", /repeat\(times\)/],
  ["which commit added the hello function?", /abc1234/],
  ["No such file or directory nonexistent_file_xyz", /cat: \/nonexistent_file_xyz/],
  ["what command ran the onboarding tests?", /cargo test -p ctx/],
  [
    "where did we plan the database schema for authentication?",
    /abstract-frolicking|database schema/,
  ],
  ["did we throttle the API?", /rate limiting/],
  ["which file did the sign-in problem concern?", /auth\.ts|auth module/],
  ["parser/codex.go", /internal\/parser\/codex\.go/],
  ["what did /init find in the empty repository?", /empty/],
  ["was a security review added to the task list?", /security review/i],
  ["when is the config file read?", /on startup/],
];
