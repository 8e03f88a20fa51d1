#include "base/sl-error.h"

G_DEFINE_QUARK (spanlane_error, sl_error)
