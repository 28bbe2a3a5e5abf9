/* Where loopscope's own files are. They lie beside the executable in the same way in the build
 * folder and in an installed prefix, so either can be moved. */
#pragma once

/* `relative` is such as "assets/messages/en/step.json", "lessons" or "runtime/probe.node".
 * Free the result. */
char *paths_data(const char *relative);
