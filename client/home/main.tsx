// The home page is the booth without a link, so that a typed code never has to pass through an address.
import "../booth/main.tsx";
