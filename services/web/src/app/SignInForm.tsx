import { Button, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { $api } from "@/api/client";
import { ErrorNote } from "@/components";
import { rememberPlace } from "./session";

export function SignInForm({ username, onDone }: { username?: string; onDone: () => void }) {
  const methods = $api.useQuery("get", "/v1/session/methods").data;
  const form = useForm({ initialValues: { username: username ?? "", password: "" } });
  const submit = $api.useMutation("post", "/v1/session", {
    meta: { inline: true },
    onSuccess: onDone,
    gcTime: 0,
  });
  return (
    <form onSubmit={form.onSubmit((body) => submit.mutate({ body }))}>
      <Stack>
        {methods?.password !== false && (
          <>
            <TextInput
              label="Username"
              autoComplete="username"
              autoCapitalize="none"
              autoFocus={!username}
              readOnly={!!username}
              required
              withAsterisk={false}
              {...form.getInputProps("username")}
            />
            <TextInput
              label="Password"
              type="password"
              autoComplete="current-password"
              data-autofocus
              required
              withAsterisk={false}
              {...form.getInputProps("password")}
            />
            <ErrorNote error={submit.error} />
            <Button type="submit" loading={submit.isPending}>
              Sign in
            </Button>
          </>
        )}
        {methods?.oidc && (
          <Button component="a" variant="default" href="/v1/session/oidc" onClick={rememberPlace}>
            Use single sign-on
          </Button>
        )}
      </Stack>
    </form>
  );
}
