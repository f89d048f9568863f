import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { finished, type Machine } from "./machine.ts";
import { type Step, startMockModel } from "./mock-model.ts";
import { installOnce } from "./npm-tools.ts";

export const REAL_AGENTS = ["claude", "codex", "gemini", "opencode"] as const;
export type AgentName = (typeof REAL_AGENTS)[number];

export const installAgents = (): string =>
  join(
    installOnce([
      "@anthropic-ai/claude-code@2.1.361",
      "@openai/codex@0.182.0",
      "@google/gemini-cli@0.72.0",
      "opencode-ai@1.19.6",
    ]),
    "node_modules",
    ".bin",
  );

/** Points a machine's agents at a mock model. Returns the environment to run them in. */
export function useMock(machine: Machine, url: string): Record<string, string> {
  const provider = `${machine.name}-mock`;
  const config = machine.path(".codex/config.toml");
  // Tables that were added since, as by `baton setup`, stay.
  const tables = existsSync(config)
    ? (/^\[.*/ms.exec(readFileSync(config, "utf8"))?.[0] ?? "")
    : "";
  machine.write(
    ".codex/config.toml",
    `model_provider = "${provider}"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
features.apps = false
tools.update_plan.enabled = true
model_providers.${provider} = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_API_KEY", wire_api = "responses" }
${tables}`,
  );
  if (!existsSync(machine.path(".gemini/settings.json"))) {
    const settings = {
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      model: { name: "gemini-2.5-pro" },
    };
    machine.write(".gemini/settings.json", JSON.stringify(settings));
  }
  const TMPDIR = machine.path("tmp");
  mkdirSync(TMPDIR, { recursive: true });
  return {
    PATH: installAgents() + delimiter + machine.env.PATH,
    TMPDIR,
    SHELL: "/bin/bash",
    MOCK_API_KEY: "mock",
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "mock",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_ENABLE_TODO_TOOLS: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "mock",
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: "anthropic/claude-sonnet-5-5",
      enabled_providers: ["anthropic"],
      provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: "mock" } } },
      share: "disabled",
    }),
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    npm_config_offline: "true",
  };
}

/** How each agent's model asks for a shell command. */
export const shell: Record<AgentName, (command: string) => Step> = {
  claude: (command) => ({ tool: "Bash", input: { command } }),
  codex: (cmd) => ({
    tool: "exec",
    namespace: "functions",
    input: `text(await tools.exec_command(${JSON.stringify({ cmd })}));`,
  }),
  gemini: (command) => ({ tool: "run_shell_command", input: { command } }),
  opencode: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
};

export const occurrences = (text: string, part: string): number => text.split(part).length - 1;

export interface AgentRun {
  cwd: string;
  prompt: string;
  resume?: string;
  fork?: string;
  script?: Step[];
  /** Without this, the agent runs with whatever permissions it picks for itself. */
  permissive?: boolean;
  /** More arguments for Claude Code or Codex. */
  extra?: string[];
}

function argumentsFor(
  agent: AgentName,
  { prompt, resume, fork, permissive, extra = [] }: AgentRun,
): string[] {
  const when = (condition: unknown, ...args: unknown[]) => (condition ? args.map(String) : []);
  if (agent === "gemini")
    return [
      "--output-format",
      "json",
      ...when(resume, "--resume", resume),
      ...when(permissive, "--yolo"),
      `--prompt=${prompt}`,
    ];
  // Its prompt goes on stdin, since one given as an argument is stored in quotes.
  if (agent === "opencode")
    return [
      "run",
      "--format",
      "json",
      ...when(resume, "--session", resume),
      ...when(permissive, "--auto"),
    ];
  const flags =
    agent === "claude"
      ? [
          "-p",
          "--output-format",
          "json",
          ...when(resume, "--resume", resume),
          ...when(permissive, "--permission-mode", "acceptEdits", "--allowedTools", "Bash"),
        ]
      : [
          "exec",
          "--json",
          "--skip-git-repo-check",
          ...when(permissive, "--sandbox", "danger-full-access"),
          ...when(resume, "resume", resume),
          ...when(fork, "fork", fork),
        ];
  return [...flags, ...extra, "--", prompt];
}

/** Runs the real program headless, and reports what the model was sent first. */
export async function runAgent(machine: Machine, agent: AgentName, run: AgentRun) {
  const model = await startMockModel(run.script ?? []);
  try {
    const env = { ...machine.env, ...useMock(machine, model.url), PWD: run.cwd };
    const { status, stdout, stderr } = await finished(
      spawn(join(installAgents(), agent), argumentsFor(agent, run), {
        cwd: run.cwd,
        env,
        timeout: 90_000,
      }),
      agent === "opencode" ? run.prompt : undefined,
    );
    if (status !== 0) throw new Error(`${agent} exited with ${status}:\n${stdout}${stderr}`);
    const nativeId = /"(?:session_id|thread_id|sessionID)":\s*"([^"]+)"/.exec(stdout)?.[1] ?? "";
    return { nativeId, sent: model.requests[0] ?? "", requests: model.requests };
  } finally {
    model.close();
  }
}
