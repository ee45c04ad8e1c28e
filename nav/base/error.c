#include "nav/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ns_error_set(NsError *error, NsFault fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->fault = fault;
}

void ns_error_prefix(NsError *error, const char *format, ...)
{
    const NsError inner = *error;
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    ns_error_set(error, inner.fault, "%s: %s", prefix, inner.message);
}

void ns_error_from_errno(NsError *error, const char *path, const char *action)
{
    const int code = errno;
    const bool system = code == EIO || code == ENOSPC || code == EDQUOT || code == ENOMEM ||
                        code == EMFILE || code == ENFILE || code == EFBIG;
    ns_error_set(error, system ? NS_FAULT_SYSTEM : NS_FAULT_INPUT, "%s: cannot %s: %s", path,
                 action, strerror(code));
}
