import { type ReactNode, useCallback } from "react";
import { sendCommand } from "../connection/socket.ts";
import { useCanEdit, useCheckoutRef } from "../connection/state.ts";
import { useQuery } from "../connection/use-action.ts";
import { InstallOffer } from "./install-offer.tsx";

/** Shows the offer below a step that lacked `serverName`, unless that has been installed since. */
export default function StepInstallOffer({ serverName }: { serverName: string }): ReactNode {
  const checkout = useCheckoutRef();
  const canEdit = useCanEdit();
  const checkInstalled = useCallback(
    async () => (checkout && canEdit ? sendCommand({ type: "languageServers.installed", ...checkout }) : undefined),
    [checkout, canEdit],
  );
  const { result: installedNames } = useQuery(checkInstalled);
  if (!checkout || !installedNames || installedNames.some((name) => name === serverName)) return null;
  return (
    <div className="mb-2 ml-6">
      <InstallOffer checkout={checkout} serverName={serverName} />
    </div>
  );
}
