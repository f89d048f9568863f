import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { BatonError } from "@baton/shared/errors";
import type { Project } from "@baton/shared/records/parts";
import { attempt, foldersIn, textAt } from "../agents/common/files.ts";
import type { Baton } from "../baton.ts";
import { type Checkout, checkoutAt, confirmIdentity, isWithin, realPath } from "../git/project.ts";
import {
  compareProjects,
  formatProject,
  hasIdentity,
  hasSameDirectoryId,
  normalizeRemote,
  sameProject,
} from "../git/project-identity.ts";
import { Git } from "../git/run.ts";
import { userHome } from "../home.ts";
import type { Store } from "../store/store.ts";
import { shellWord } from "../text.ts";

export interface LocateOptions {
  project: Project;
  /** Whether git state is to be restored, which takes a repository. */
  needsRepository: boolean;
  /** False if the remote comes from a teammate: a clone brings its agents' settings with it. */
  mayClone: boolean;
  into?: string | undefined;
  /** Returns the destination that confirming would give, without creating, storing or asking anything. */
  dryRun?: boolean | undefined;
  confirm(question: string, defaultAnswer?: boolean): Promise<boolean>;
}

/** The directory to resume in. `checkout` is null if that is not a repository, or not one yet. */
export interface Destination {
  folder: string;
  checkout: Checkout | null;
  /** Set if Baton cloned `remote` into the directory or, with no remote, initialised it. */
  creation: { remote: string | null; directoryExisted: boolean } | null;
  /** The confirmation that this destination requires. A dry run returns it unasked. */
  question: string | null;
}

interface Plan extends Destination {
  /** Whether to record that `checkout` is the project, which its own description does not prove. */
  confirmsIdentity: boolean;
  /** The error message if `question` is declined. */
  refusal: string;
}

const planDirectory = (folder: string, overrides: Partial<Plan> = {}): Plan => ({
  folder,
  checkout: null,
  creation: null,
  question: null,
  confirmsIdentity: false,
  refusal: "",
  ...overrides,
});

const planCheckout = (checkout: Checkout, overrides: Partial<Plan> = {}) =>
  planDirectory(checkout.root, { checkout, ...overrides });

const isEmpty = (directory: string) =>
  !existsSync(directory) || readdirSync(directory).length === 0;

/** Finds the project on this machine: in `here`, among the known checkouts, or as a new clone. */
export async function locate(
  baton: Baton,
  here: Checkout | null,
  options: LocateOptions,
): Promise<Destination> {
  const { confirmsIdentity, refusal, ...destination } =
    options.into === undefined
      ? await planSearch(baton, here, options)
      : await planInto(baton, resolve(baton.cwd, options.into), options);
  if (options.dryRun) return destination;

  const { folder, checkout, creation, question } = destination;
  if (question && !(await options.confirm(question, !confirmsIdentity)))
    throw new BatonError("failed", refusal);
  if (creation) {
    const created = await createCheckout(baton, folder, options.project);
    return { ...destination, folder: created.root, checkout: created };
  }
  if (!checkout) {
    mkdirSync(folder, { recursive: true });
    return { ...destination, folder: realPath(folder) };
  }
  if (!confirmsIdentity) return destination;
  return { ...destination, checkout: await confirmIdentity(checkout, options.project, baton.env) };
}

async function planSearch(
  baton: Baton,
  here: Checkout | null,
  options: LocateOptions,
): Promise<Plan> {
  const { env, cwd, store } = baton;
  const { project, needsRepository } = options;
  if (here && sameProject(here.project, project)) return planCheckout(here);

  // A repository with no commit or remote, like an empty directory, was chosen for this work.
  if (here && !hasIdentity(here.project))
    return planCheckout(here, { confirmsIdentity: needsRepository });
  const isCandidate = (other: Project) =>
    hasIdentity(project) && compareProjects(other, project) === "candidate";
  const isHereCandidate = here !== null && isCandidate(here.project);
  const match = !here && isEmpty(cwd) ? null : await findCheckout(baton, here, project);
  // On a shared filesystem, the other device's own checkout must not displace the user's choice.
  const isOtherDevices =
    match && hasSameDirectoryId(match.project, project) && !store.checkouts.get(match.root);
  if (match && !(isHereCandidate && isOtherDevices)) return planCheckout(match);
  // Only a checkout that the user is in or names is offered, since --yes accepts the offer.
  if (isHereCandidate) return planCandidate(store, here, project);

  const [remote] = project.remotes;
  if (!remote && !needsRepository) return here ? planCheckout(here) : planDirectory(realPath(cwd));
  const target = isEmpty(cwd)
    ? cwd
    : join(here ? userHome(env) : cwd, basename(project.name) || "project");
  const creationPlan = planCreation(target, options);
  const candidate = store.checkouts
    .all()
    .find((known) => isCandidate(known.project) && existsSync(known.root));
  const hint = candidate
    ? ` ${candidate.root} is related to it: if that is the same project, use --into ${shellWord(candidate.root)}.`
    : "";
  const refusal = `Baton has not seen ${project.name} on this machine. Run \`baton resume\` inside its checkout, or name a directory with --into (a new one gets a clone).${hint}`;
  if (!isEmpty(target)) throw new BatonError("failed", refusal);
  const action = remote
    ? `Clone ${remote} into ${target}`
    : `Recreate it from the handoff in ${target}`;
  return {
    ...creationPlan,
    question: `${project.name} is not on this machine.${hint} ${action}?`,
    refusal,
  };
}

/** A checkout that is certainly `project`, among the known ones and at the paths where one is likely. */
async function findCheckout(
  { env, cwd, store }: Baton,
  here: Checkout | null,
  project: Project,
): Promise<Checkout | null> {
  // A stored description can be outdated, so candidates are read again too.
  const known = store.checkouts
    .all()
    .filter((row) => compareProjects(row.project, project) !== "different");
  const pathBelowHome = project.folder
    .replaceAll("\\", "/")
    .replace(/^(\w:)?\/(root|(home|Users)\/[^/]+)\//, "");
  function* listDirectories(): Generator<string> {
    yield* known.map((row) => row.project.folder);
    yield* known.map(({ root }) => root);
    yield* [join(cwd, project.name), join(userHome(env), project.name)];
    if (here) yield* listClonesIn(dirname(here.project.folder), project);
    // Last, since on a shared filesystem these can be the other device's own checkout.
    yield* [resolve(userHome(env), pathBelowHome), project.folder];
  }
  const visited = new Set<string>();
  for (const directory of listDirectories()) {
    if (visited.has(directory)) continue;
    visited.add(directory);
    const checkout = await checkoutAt(directory, env);
    if (checkout && sameProject(checkout.project, project)) return checkout;
  }
  return null;
}

/** Subdirectories of `parent` that have the project's name, or whose git config names its repository. */
function listClonesIn(parent: string, { name, remotes: [remote] }: Project): string[] {
  const ignoreError = () => {};
  const repositoryName = remote && basename(normalizeRemote(remote)).toLowerCase();
  const namesRepository = (directory: string) =>
    repositoryName &&
    attempt(directory, ignoreError, () => textAt(join(directory, ".git", "config")))
      ?.toLowerCase()
      .includes(repositoryName);
  return (attempt(parent, ignoreError, () => foldersIn(parent)) ?? []).filter(
    (directory) => basename(directory) === name || namesRepository(directory),
  );
}

/** Whether the two were one project until one of them changed its remote. */
function isRemoteChange(store: Store, local: Project, project: Project): boolean {
  const known = [...store.projects.all(), ...store.checkouts.getPreviousDescriptions(local)];
  return known.some(
    (former) =>
      (hasSameDirectoryId(former, local) && sameProject(former, project)) ||
      (hasSameDirectoryId(former, project) && sameProject(former, local)),
  );
}

function planCandidate(store: Store, checkout: Checkout, project: Project): Plan {
  if (isRemoteChange(store, checkout.project, project)) return planCheckout(checkout);
  const comparison = `This work is from ${formatProject(project)}. This checkout is ${formatProject(checkout.project)}, which may be another project, such as a fork or a clone of the same template.`;
  return planCheckout(checkout, {
    confirmsIdentity: true,
    question: `${comparison} Treat them as one project from now on?`,
    refusal: `${comparison}\nNothing was changed. If they are one project, repeat with --yes. Otherwise name its checkout with --into (a new directory gets a clone).`,
  });
}

function planCreation(directory: string, { project, mayClone }: LocateOptions): Plan {
  const [remote = null] = project.remotes;
  if (remote && !mayClone)
    throw new BatonError(
      "failed",
      `Baton has not seen ${project.name} on this machine. Its sender has it from ${remote}. Clone it if you trust that, and run \`baton resume\` inside.`,
    );
  return planDirectory(directory, {
    creation: { remote, directoryExisted: existsSync(directory) },
  });
}

async function planInto(
  { env, store }: Baton,
  directory: string,
  options: LocateOptions,
): Promise<Plan> {
  const { project, needsRepository } = options;
  const checkout = await checkoutAt(directory, env);
  if (checkout) {
    const match = compareProjects(checkout.project, project);
    if (match === "same" || !needsRepository) return planCheckout(checkout);
    if (!hasIdentity(checkout.project)) return planCheckout(checkout, { confirmsIdentity: true });
    if (match === "candidate" || !hasIdentity(project))
      return planCandidate(store, checkout, project);
  }
  if (isEmpty(directory) && (needsRepository || project.remotes.length > 0))
    return planCreation(directory, options);
  if (!needsRepository) return planDirectory(realPath(directory));
  throw new BatonError(
    "failed",
    `${directory} is not a checkout of ${project.name}. Name a new directory to clone into, or resume with --no-git.`,
  );
}

/** Clones into the empty `directory`, or with no remote initialises it. A failure removes all that it created. */
async function createCheckout(
  { env }: Baton,
  directory: string,
  project: Project,
): Promise<Checkout> {
  const [remote] = project.remotes;
  const firstCreated = mkdirSync(directory, { recursive: true });
  try {
    await new Git(directory, env).text(
      remote ? ["clone", "--quiet", "--", remote, "."] : ["init", "--quiet"],
    );
    const checkout = await checkoutAt(directory, env);
    // A recreated repository has no remote to prove its identity with.
    if (checkout) return remote ? checkout : await confirmIdentity(checkout, project, env);
    throw new BatonError(
      "failed",
      `${directory} cannot hold a project. Name another directory with --into.`,
    );
  } catch (error) {
    for (const name of existsSync(directory) ? readdirSync(directory) : [])
      rmSync(join(directory, name), { recursive: true, force: true });
    for (let path = directory; firstCreated && isWithin(firstCreated, path); path = dirname(path))
      if (existsSync(path) && isEmpty(path)) rmdirSync(path);
    throw error;
  }
}
