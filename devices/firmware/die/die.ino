// A six-sided die for Databox Companion: an ATmega328P (Uno, Nano, Pro Mini) and an ADXL335 accelerometer.
// The wiring and the line protocol are in docs/devices.md.

#include <Arduino.h>
#include <EEPROM.h>

// ---- Set these for your die ----

const char DIE_ID[] = "home-d6";  // up to 16 letters, digits, - or _; give each die its own

// The number on top when this axis of the sensor points up: +X, -X, +Y, -Y, +Z, -Z.
const uint8_t FACES[6] = {2, 5, 3, 4, 1, 6};

const long SUPPLY_MV = 5000;  // 3300 on a 3.3 V board
const long ZERO_G_MV = 1650;
const long MV_PER_G = 330;

// Set to true with a lithium cell wired to A3 through two equal resistors.
#ifndef HAS_BATTERY
#define HAS_BATTERY false
#endif

// ---- How a throw is told from a nudge ----

const unsigned long SAMPLE_MS = 10;
const long JOLT_MG = 150;          // a change this large is movement
const uint8_t TUMBLES = 3;         // changes of the top face that make a throw
const unsigned long REST_MS = 400; // stillness that ends it
const long FLAT_PERCENT = 94;      // cos 20 degrees: any steeper and the die is cocked
const uint8_t COPIES = 3;          // of each result, in case the wire spoils one

uint16_t boot;
unsigned long throws = 0;

long anchor[3];  // where the sensor was at its last movement, in thousandths of g
unsigned long sampledAt = 0, movedAt = 0;
uint8_t top = 0, tumbles = 0;

uint32_t crc32(const char *text) {
  uint32_t crc = 0xFFFFFFFF;
  for (; *text; text++) {
    crc ^= (uint8_t)*text;
    for (uint8_t bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

long millivolts(uint8_t pin) { return analogRead(pin) * SUPPLY_MV / 1023; }

void report(unsigned long sequence, const char *state, uint8_t value) {
  char face[4] = "", battery[4] = "", body[64], line[80];
  if (value) itoa(value, face, 10);
  if (HAS_BATTERY) {
    long percent = (2 * millivolts(A3) - 3300) / 9;  // 3.3 V is empty and 4.2 V is full
    itoa(constrain(percent, 0, 100), battery, 10);
  }
  snprintf(body, sizeof body, "DIE,%s,%u,%lu,%s,6,%s,%s", DIE_ID, boot, sequence, state, face, battery);
  snprintf(line, sizeof line, "<%s*%08lX>", body, (unsigned long)crc32(body));
  Serial.println(line);
}

void measure(long *force) {
  const uint8_t pins[3] = {A0, A1, A2};
  for (uint8_t axis = 0; axis < 3; axis++) force[axis] = (millivolts(pins[axis]) - ZERO_G_MV) * 1000 / MV_PER_G;
}

// An index into FACES.
uint8_t upmost(const long *force) {
  uint8_t best = 0;
  for (uint8_t axis = 1; axis < 3; axis++)
    if (labs(force[axis]) > labs(force[best])) best = axis;
  return 2 * best + (force[best] < 0);
}

bool liesFlat(const long *force) {
  long total = sqrt(force[0] * force[0] + force[1] * force[1] + force[2] * force[2]);
  bool onlyGravity = total > 700 && total < 1300;  // otherwise a wire is loose
  return onlyGravity && labs(force[upmost(force) / 2]) * 100 >= total * FLAT_PERCENT;
}

void sample(unsigned long now) {
  long force[3];
  measure(force);
  if (labs(force[0] - anchor[0]) + labs(force[1] - anchor[1]) + labs(force[2] - anchor[2]) > JOLT_MG) {
    memcpy(anchor, force, sizeof anchor);
    movedAt = now;
    if (upmost(force) != top && tumbles < TUMBLES && ++tumbles == TUMBLES) report(throws + 1, "rolling", 0);
    top = upmost(force);
  } else if (now - movedAt >= REST_MS) {
    if (tumbles == TUMBLES) {
      throws++;
      bool flat = liesFlat(force);
      for (uint8_t copy = 0; copy < COPIES; copy++)
        report(throws, flat ? "settled" : "cocked", flat ? FACES[upmost(force)] : 0);
    }
    tumbles = 0;
  }
}

void setup() {
  Serial.begin(115200);
  // A new boot number tells the app that the throws count from one again.
  EEPROM.get(0, boot);
  EEPROM.put(0, ++boot);
  measure(anchor);
  top = upmost(anchor);
  report(throws, "idle", 0);
}

void loop() {
  if (Serial.read() == '?') report(throws, "idle", 0);
  unsigned long now = millis();
  if (now - sampledAt >= SAMPLE_MS) {
    sampledAt = now;
    sample(now);
  }
}
