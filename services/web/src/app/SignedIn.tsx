import { Button, Center, Modal, Paper, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { api, body, signIn } from "@/api/client";
import { hasStatus } from "@/api/errors";
import { notifyError, queries } from "@/api/queries";
import { Loaded } from "@/components";
import { Logo } from "./Logo";
import { signOut, type User, UserContext } from "./session";
import { SignInForm } from "./SignInForm";

const whoAmI = () =>
  body(api.GET("/v1/session")).catch((error: unknown) => {
    if (hasStatus(error, 401)) return null;
    throw error;
  });

/** Hides the page when the sign-in runs out, but keeps it, with whatever is unsaved. */
function Expiry({ user }: { user: User }) {
  const [expired, setExpired] = useState(false);
  useEffect(() => {
    const expire = () => setExpired(true);
    signIn.addEventListener("expired", expire);
    return () => signIn.removeEventListener("expired", expire);
  }, []);
  const resume = () => {
    setExpired(false);
    signIn.dispatchEvent(new Event("resumed"));
    void queries.refetchQueries({ type: "active", predicate: ({ state }) => !!state.error });
  };
  return (
    <Modal
      opened={expired}
      onClose={resume}
      title="Sign in again"
      size="sm"
      zIndex={1000}
      withCloseButton={false}
      closeOnEscape={false}
      closeOnClickOutside={false}
      overlayProps={{ backgroundOpacity: 1, color: "var(--panel)" }}
    >
      <Stack>
        <Text size="sm">
          Your sign-in ran out. Unsaved edits are kept, and are saved once you are back.
        </Text>
        <SignInForm username={user.username} onDone={resume} />
        <Button variant="subtle" onClick={() => signOut().catch(notifyError)}>
          Sign out
        </Button>
      </Stack>
    </Modal>
  );
}

export function SignedIn({ children }: { children: ReactNode }) {
  const session = useQuery({ queryKey: ["session"], queryFn: whoAmI, staleTime: Infinity });
  return (
    <Loaded query={session}>
      {(user) =>
        user ? (
          <UserContext value={user}>
            {children}
            <Expiry user={user} />
          </UserContext>
        ) : (
          <Center component="main" mih="100dvh" bg="var(--panel)">
            <Stack w={360} maw="92vw" align="center" gap="lg">
              <Logo size={36} />
              <Paper withBorder shadow="xs" p="xl" w="100%">
                <Title order={1} size="h2" mb="md">
                  Sign in
                </Title>
                <SignInForm onDone={() => void session.refetch()} />
              </Paper>
            </Stack>
          </Center>
        )
      }
    </Loaded>
  );
}
