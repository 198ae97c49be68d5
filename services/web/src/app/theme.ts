import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const closeButtonProps = { "aria-label": "Close" };

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  primaryColor: "blue",
  primaryShade: 8,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  headings: {
    fontWeight: "620",
    sizes: { h1: { fontSize: "1.4rem" }, h2: { fontSize: "1.1rem" }, h3: { fontSize: "1rem" } },
  },
  colors: {
    // prettier-ignore
    dark: ["#e3e6eb", "#c4c9d2", "#a3aab6", "#7d8593", "#3a404b", "#30353f", "#262a32", "#1b1e24", "#16181d", "#101216"],
    // prettier-ignore
    blue: ["#eef4ff", "#dde8fd", "#bcd2fa", "#9bbcf7", "#7ea8f4", "#5c8fee", "#3f77e3", "#2f66d3", "#2558c0", "#1c469c"],
  },
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Badge: { defaultProps: { variant: "light", tt: "none" } },
    Card: { defaultProps: { withBorder: true } },
    Drawer: { defaultProps: { closeButtonProps, position: "right" } },
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: { closeButtonProps, centered: true },
      styles: { title: { fontWeight: 600 } },
    },
    Notification: { defaultProps: { closeButtonProps, withBorder: true } },
    Table: { defaultProps: { verticalSpacing: 6, fz: "sm" } },
    Tooltip: { defaultProps: { openDelay: 300, fz: "xs", events: { hover: true, focus: true } } },
  },
});

// Mantine's own shades of these fall short of WCAG's 4.5:1 on white or under white text.
const DEEP = {
  red: "#b42323",
  green: "#1d6f32",
  teal: "#06694d",
  yellow: "#7a5200",
  orange: "#a33c06",
};
const deepen = (...uses: string[]) =>
  Object.fromEntries(
    Object.entries(DEEP).flatMap(([name, shade]) =>
      uses.map((use) => [`--mantine-color-${name}-${use}`, shade]),
    ),
  );

export const variables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...deepen("text", "filled", "filled-hover", "light-color", "outline"),
    "--mantine-color-text": "#1d232d",
    "--mantine-color-dimmed": "#59616e",
    "--mantine-color-placeholder": "#69717e",
    "--mantine-color-error": DEEP.red,
    "--panel": "#f7f8fa",
    "--line": "#e3e6eb",
  },
  dark: {
    ...deepen("filled", "filled-hover"),
    // Mantine's are near white, which makes a subtle button look like plain text.
    "--mantine-color-blue-light-color": "#9bbcf7",
    "--mantine-color-red-light-color": "#ffb3b3",
    "--mantine-color-placeholder": "#969eab",
    "--mantine-color-error": "#ff8787",
    "--panel": "#16181d",
    "--line": "#30353f",
  },
});
