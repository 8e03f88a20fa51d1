from support import CliTest, main


class List(CliTest):
    def test_end_arguments_win(self):
        self.write("t.json", [{"ph": "B", "name": "a", "ts": 1, "args": {"x": 1, "y": 2}},
                              {"ph": "E", "ts": 3, "args": {"y": 3, "z": 2**64 - 1}}])
        self.assertEqual(self.rows("t.json")[0]["args"], {"x": 1, "y": 3, "z": 2**64 - 1})


if __name__ == "__main__":
    main()
