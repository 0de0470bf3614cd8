#include "run/process/collective.h"
