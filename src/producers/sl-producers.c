#include "producers/sl-producers.h"

#define LIST(name) &(name),

const SlProducer *const sl_producers[] = { SL_FOR_EACH_PRODUCER (LIST) NULL };
