import js from "@eslint/js";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  // tsc finds undefined names, and knows the globals of browsers and of Node.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];
