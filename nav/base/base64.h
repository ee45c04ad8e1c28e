#ifndef NS_BASE_BASE64_H
#define NS_BASE_BASE64_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* `bytes` needs room for three in every four letters. False if it is not base64. */
static inline bool ns_base64_decode(const char *text, uint8_t *bytes, size_t *size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    *size = 0;
    for (uint32_t held = 0, bits = 0; *text != '\0' && *text != '='; text++) {
        const char *digit = strchr(DIGITS, *text);
        if (digit == NULL) {
            return false;
        }
        held = held << 6 | (uint32_t)(digit - DIGITS);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            bytes[(*size)++] = (uint8_t)(held >> bits);
        }
    }
    return true;
}

#endif
