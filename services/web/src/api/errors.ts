/** An RFC 9457 problem. Status 0 means that the server was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem: Record<string, unknown>,
  ) {
    super(typeof problem.detail === "string" ? problem.detail : `The server answered ${status}.`);
  }

  static async from(response: Response): Promise<ApiError> {
    return new ApiError(response.status, await response.json().catch(() => ({})));
  }

  static unreachable(): ApiError {
    return new ApiError(0, {
      title: "No connection",
      detail: "The server cannot be reached. Check the network and try again.",
    });
  }

  /** Whether the same request may succeed later. */
  get passing(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

export const isPassing = (error: unknown) => error instanceof ApiError && error.passing;

export function describe(error: unknown): { title: string; detail: string } {
  const title = error instanceof ApiError ? error.problem.title : undefined;
  const problem = error as { title?: string; detail?: string; message?: string };
  return {
    title: String(title ?? problem.title ?? "Something went wrong"),
    detail: problem.detail ?? problem.message ?? "",
  };
}
