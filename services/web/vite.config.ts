import react from "@vitejs/plugin-react";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, type Plugin } from "vite";

const { resolve } = createRequire(import.meta.url);
const gateway = process.env.GOLDNOTE_URL ?? "http://127.0.0.1:8000";

const apiPage: Plugin = {
  name: "api-page",
  generateBundle() {
    for (const name of ["swagger-ui-bundle.js", "swagger-ui.css"]) {
      const source = readFileSync(resolve(`swagger-ui-dist/${name}`));
      this.emitFile({ type: "asset", fileName: `docs/${name}`, source });
    }
  },
};

// The package's index re-exports 6,000 files, which would take most of the build's time.
const iconFiles: Plugin = {
  name: "icon-files",
  enforce: "pre",
  transform: {
    filter: { id: /\/src\/.*\.tsx?$/, code: "@tabler/icons-react" },
    handler: (code) =>
      code.replace(/import \{([^}]*)\} from "@tabler\/icons-react";/g, (_, names: string) =>
        names
          .split(",")
          .map((name) => name.trim())
          .filter((name) => name.startsWith("Icon"))
          .map((name) => `import ${name} from "@tabler/icons-react/dist/esm/icons/${name}.mjs";`)
          .join(""),
      ),
  },
};

export default defineConfig({
  plugins: [iconFiles, react(), apiPage],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: "../goldnote_gateway/static",
    emptyOutDir: true,
    // For older browsers the build would rewrite light-dark() in a way that ignores our themes.
    target: ["chrome123", "edge123", "firefox128", "safari17.5"],
    // The content security policy allows no data: address for a font.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
  },
  server: { proxy: { "/v1": gateway, "/openapi.json": gateway } },
});
