window.SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#api",
  validatorUrl: null,
  docExpansion: "list",
  requestInterceptor(request) {
    request.headers["X-Goldnote-CSRF"] = "1";
    return request;
  },
});
