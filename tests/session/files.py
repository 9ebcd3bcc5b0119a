TABLE = "y,a,b,c\n1,2,3,1\n2,1,5,4\n4,7,2,2\n3,3,3,9\n9,5,1,4\n5,5,8,1\n"

GUIDED = """
title = "<script>alert(1)</script>"
view = "sampling"
text = "![x](http://outside.test/x.png) <img src=x onerror=alert(1)> [link](javascript:alert(1)) **bold**"
notes = "for the teacher only"
locked = ["n"]
minutes = 7
order = 3
settings = { rho = 0.5, n = 50 }
question = { prompt = "<b>?</b>", answer = [{text = "a", feedback = "secret a"}, {text = "b", feedback = "secret b"}] }
"""


def lesson(*titles):
    step = '[[step]]\ntitle = "{}"\nview = "sampling"\nquestion = {{ prompt = "?", answer = [{}, {}] }}\n'
    answers = '{text = "yes", feedback = "y"}', '{text = "no", feedback = "n"}'
    return 'title = "Mine"\n' + "".join(step.format(title, *answers) for title in titles)
