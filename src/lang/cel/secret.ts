export { isSecret } from "../../kube/secrets.ts";
