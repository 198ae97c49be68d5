export { confirm } from "./confirm";
export { Empty } from "./Empty";
export { ErrorNote } from "./ErrorNote";
export { type Job, JobProgress, useJob } from "./JobProgress";
export { LeaveGuard } from "./LeaveGuard";
export { Loaded } from "./Loaded";
export { PageHeader } from "./PageHeader";
export { TypeBadge, useTypeColor } from "./TypeBadge";
