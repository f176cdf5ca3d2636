/* Runs an ATmega328P binary in simavr, with its UART on an inherited file descriptor.
 *
 *   board FIRMWARE.elf FD
 *
 * Simulated time passes only on command. Each line of standard input is answered with "ok":
 *   hold A0 A1 A2 A3 MS    keep these millivolts on the analogue pins for MS milliseconds
 *   reset                  press the reset button
 */
#include <simavr/avr_adc.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int wire;

static void transmitted(avr_irq_t *irq, uint32_t value, void *unused) {
  unsigned char byte = value;
  if (write(wire, &byte, 1) != 1) exit(3);
}

static void quieten(avr_t *avr) {
  uint32_t flags = 0; /* neither echo to the console nor sleep when the sketch polls */
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
}

static void run_millisecond(avr_t *avr) {
  unsigned char byte;
  if (read(wire, &byte, 1) == 1) avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
  for (avr_cycle_count_t end = avr->cycle + avr->frequency / 1000; avr->cycle < end;) {
    int state = avr_run(avr);
    if (state == cpu_Done || state == cpu_Crashed) exit(4);
  }
}

int main(int count, char **arguments) {
  static elf_firmware_t firmware;
  if (count != 3 || elf_read_firmware(arguments[1], &firmware)) return 2;
  wire = atoi(arguments[2]);
  avr_t *avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr->frequency = 16000000;
  avr->vcc = avr->avcc = avr->aref = 5000;
  quieten(avr);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), transmitted, NULL);

  char line[100];
  while (fgets(line, sizeof line, stdin)) {
    int pins[4], milliseconds;
    if (sscanf(line, "hold %d %d %d %d %d", pins, pins + 1, pins + 2, pins + 3, &milliseconds) == 5) {
      for (int pin = 0; pin < 4; pin++) avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, pin), pins[pin]);
      while (milliseconds--) run_millisecond(avr);
    } else if (!strcmp(line, "reset\n")) {
      avr_reset(avr);
      quieten(avr);
    } else {
      return 5;
    }
    puts("ok");
    fflush(stdout);
  }
  return 0;
}
