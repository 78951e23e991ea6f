import { Heading, Page, startPage } from "../ui/index.ts";

startPage(() => (
  <Page title="combvote">
    <Heading>combvote</Heading>
  </Page>
));
