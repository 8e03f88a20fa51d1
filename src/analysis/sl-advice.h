#pragma once

#include <glib/gi18n.h>

/* How to read each table, for the terminal and the window alike. */

#define SL_ADVICE_FILES                                                                            \
  N_ ("The frontend parses and instantiates; the backend optimizes and writes machine code.")
#define SL_ADVICE_LANES                                                                            \
  N_ ("A lane is busy while it has any interval. The busiest one limits the whole run.")
#define SL_ADVICE_GAPS                                                                             \
  N_ ("A lane waits between two intervals. Look at what the other lanes do meanwhile.")
#define SL_ADVICE_OVERLAPS                                                                         \
  N_ ("“Hidden” is how much of the first lane’s work happens while the second is busy too.")
#define SL_ADVICE_KERNELS                                                                          \
  N_ ("A call runs from the start of INSTR_EVENT_0 to the next start of INSTR_EVENT_1.")
#define SL_ADVICE_SIGNALS                                                                          \
  N_ ("How much of the calls’ time each signal is raised. Signals can overlap; stalls are lost " \
      "time.")
