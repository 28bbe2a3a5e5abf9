/* Side effects in words. */
#pragma once

/* "wrote files and used the network", for enum effect bits. Free it. */
char *explain_effects(unsigned effects);
