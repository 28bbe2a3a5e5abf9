/* Stands in for the loop's wait: reports it, and skips it where only time could end it. */
#pragma once

/* Something that libuv cannot see, such as a compilation in the background, may wake the loop. */
void poll_wait_expect_wake_up(void);
