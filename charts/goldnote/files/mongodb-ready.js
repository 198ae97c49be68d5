// Until it has a user, MongoDB lets loopback make the replica set and that user.
const admin = db.getSiblingDB("admin");
if (!admin.hello().setName) {
  rs.initiate({ _id: "goldnote", members: [{ _id: 0, host: "localhost:27017" }] });
}
if (!admin.hello().isWritablePrimary) quit(1);
try {
  admin.auth("goldnote", process.env.PASSWORD);
} catch {
  admin.createUser({ user: "goldnote", pwd: process.env.PASSWORD, roles: ["root"] });
}
