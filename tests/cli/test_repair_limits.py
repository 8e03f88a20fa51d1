"""Damage that invites the repair to search again and again, under the caps of test_limits.py."""

import test_limits
from support import main
from test_limits import N, SOUND


class Repairs(test_limits.Capped):
    def test_a_decimal_comma_in_every_event(self):
        self.check('{"ph":"X","ts":1,5,"dur":2,5}\n' * N, intervals=N)

    def test_one_event_with_many_damaged_arguments(self):
        for damage in '"a":,', '"a":"x"{",', '"a":"x" y",':
            self.check('[{"ph":"X","ts":0,"dur":1,"args":{%s"z":1}}]' % (damage * (N // 5)),
                       intervals=1)

    def test_many_damaged_top_level_values(self):
        self.check('{%s"traceEvents":[%s]}' % ('"a":"x"{",' * (N // 5), SOUND), intervals=1)

    def test_damage_that_never_ends(self):
        for damage in ('{"args":{"a":x"', '{"a":x"\n', '{"a":N/A,"b":[', '{"a":"x" y","b":',
                       '{"a":"x" y",', '{"a":x"\n{ph:i,ts:0}\n', '{"args":{"a":"x" y","b":1,'):
            self.check(SOUND + "\n" + damage * (N // 5), intervals=1)
            self.check("[" + SOUND + "," + damage * (N // 5), intervals=1)


if __name__ == "__main__":
    main()
