/* The least that a reader could do: simdjson visits six fields of each event and builds nothing. */

#include <iostream>
#include <simdjson.h>

using simdjson::ondemand::json_type;

static double
visit (simdjson::ondemand::object event)
{
  double sum = 0;

  for (simdjson::ondemand::field member : event)
    {
      simdjson::ondemand::raw_json_string key = member.key ();
      double time;
      int64_t id;

      if (key == "ph" || key == "name")
        sum += member.value ().get_string ().value ().length ();
      else if ((key == "ts" || key == "dur") && !member.value ().get (time))
        sum += time;
      else if ((key == "pid" || key == "tid") && !member.value ().get (id))
        sum += id;
    }
  return sum;
}

int
main (int argc, char **argv)
{
  simdjson::padded_string file = simdjson::padded_string::load (argv[argc - 1]);
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document root = parser.iterate (file);
  bool is_bare = root.type () == json_type::array;
  double sum = 0;

  for (auto event : is_bare ? root.get_array () : root.find_field ("traceEvents").get_array ())
    sum += visit (event.get_object ());
  std::cout << sum << '\n';
}
